#pragma once

#include "core/kernels/taps.h"

// The row kernels of local contrast normalization, all in stored units. With each pixel's channel mean μ and
// variance u, and the local mean m, mean_c(v²) = u + (μ − m)², so two blurs serve any number of channels.
namespace normscope {

/// mean = μ − level, variance = u.
void channelMoments(const Image& image, Span pixels, float level, float* mean, float* variance);

/// Values on their way through a blur. With no filter left to apply, `line` is the blurred values themselves.
struct Blurring {
    const float* line; ///< Starts a radius before the first value.
    Symmetric filter;
    std::ptrdiff_t nextRow = 0; ///< How far on the next results go. Asking for that memory now hides the wait.
};

/// From μ, u and m − level: centred = μ − m, and energy = u + (μ − m)². `centred` may be the line.
void centre(Blurring local, const float* mean, const float* variance, int count, float* centred, float* energy);

struct FiniteSum {
    double sum = 0;
    std::ptrdiff_t count = 0;

    void add(const FiniteSum& other) {
        sum += other.sum;
        count += other.count;
    }
};

/// Writes the roots of blurred energies, perhaps over them, and sums the finite ones.
FiniteSum takeRoots(Blurring energy, int count, float* roots);

/// out[c] = (x[c] − μ + centred) / max(deviation, floor)
void divideCentred(const Image& image, Span pixels, const float* centred, const float* deviation, float floor,
                   Rows out);

} // namespace normscope
