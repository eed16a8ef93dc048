#pragma once

#include "core/image/field.h"

// The row kernels of local contrast normalization, all in stored units. With each pixel's channel mean μ and
// variance u, and the local mean m, mean_c(v²) = u + (μ − m)², so two blurs serve any number of channels.
namespace normscope {

/// mean = μ − level, variance = u.
void channelMoments(const Image& image, Span pixels, float level, float* mean, float* variance);

/// Replaces `blurred` (m − level) by μ − m, and writes energy = u + (μ − m)².
void centre(const float* mean, const float* variance, int count, float* blurred, float* energy);

struct FiniteSum {
    double sum = 0;
    std::ptrdiff_t count = 0;

    void add(const FiniteSum& other) {
        sum += other.sum;
        count += other.count;
    }
};

/// Replaces blurred energies by their roots, and sums the finite ones.
FiniteSum takeRoots(float* row, int count);

/// out[c] = (x[c] − μ + centred) / max(deviation, floor)
void divideCentred(const Image& image, Span pixels, const float* centred, const float* deviation, float floor,
                   Rows out);

} // namespace normscope
