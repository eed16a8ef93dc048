#pragma once

#include "core/image/field.h"

// The row kernels of local response normalization.
namespace normscope {

/// out = Σ stored², over `terms` channels from `channel`.
void sumSquares(const Image& image, int channel, Span pixels, int terms, float* out);

/// How many rows `sumSquaresDown` gives at once, for a window of this height.
inline int sharingRows(int height) {
    return height >= 8 ? 8 : height >= 3 ? 3 : 1;
}

/// out[j] = Σ stored², down each column, over the rows of `window` moved down by j. Rows outside count as 0.
void sumSquaresDown(const Image& image, int channel, Span window, Rows out);

/// factor · (k + a · energy)^−beta
struct Attenuation {
    float k;
    float a;
    float beta;
    float factor;
};

/// Turns a scratch row of energies into gains, to a relative 1e-5. A gain that float arithmetic cannot give
/// to that accuracy (a base of 0, an overflow, a non-finite energy) becomes NaN, and the answer is then false.
bool toGains(float* row, int count, const Attenuation& attenuation);

/// out = stored · gains, for a span of one channel.
void multiplySamples(const Image& image, int channel, Span pixels, const float* gains, Row out);

} // namespace normscope
