#pragma once

#include "core/kernels/strip_blur.h"

// The row kernels of local contrast normalization, all in stored units. With each pixel's channel mean μ and
// variance u, and the local mean m, mean_c(v²) = u + (μ − m)², so two blurs serve any number of channels.
namespace normscope {

/// mean = μ − level, variance = u.
void channelMoments(const Image& image, Span pixels, float level, float* mean, float* variance);

/// Where the results of a `Blurring` go, in whole cache lines.
struct Storing {
    RowPlaces rows; ///< Each from the first of `places` on.
    Span places;
    bool streamed; ///< Past the caches.
    Fetching meanwhile;
};

/// From the blur of μ, and u: centred = μ − m, and energy = u + (μ − m)². `energies` start at the first column.
void centre(const Blurring& means, const RowPlaces& variances, const Storing& centred, const RowPlaces& energies);

struct FiniteSum {
    double sum = 0;
    std::ptrdiff_t count = 0;

    void add(const FiniteSum& other) {
        sum += other.sum;
        count += other.count;
    }
};

/// Stores the roots of blurred energies, and sums the finite ones.
FiniteSum takeRoots(const Blurring& energies, const Storing& roots);

/// out[c] = (x[c] − μ + centred) / max(deviation, floor)
void divideCentred(const Image& image, Span pixels, const float* centred, const float* deviation, float floor,
                   Rows out);

} // namespace normscope
