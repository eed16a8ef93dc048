#pragma once

#include "core/image/field.h"

// Means and deviations, in doubles wherever a high level could swamp a low contrast.
namespace normscope {

/// The count, mean and sum of squared deviations of some finite values.
struct Moments {
    double count = 0;
    double mean = 0;
    double squares = 0;

    void add(const Moments& other);
    /// The population standard deviation.
    double deviation() const;
};

/// Of the finite values in a short row.
Moments momentsOf(const float* row, int count);

/// Of each channel's finite values.
std::vector<Moments> momentsOf(const Image& image);

/// Welford's update of per-pixel moments by the values of image number `ordinal` (from 1) of a set.
void updateMoments(const Image& image, int channel, Span pixels, int ordinal, double* mean, double* squares);

/// out = (value − mean) / max(deviation, epsilon), with statistics for each pixel.
void standardizeSamples(const Image& image, int channel, Span pixels, const double* mean, const double* deviation,
                        float epsilon, float* out);

/// Σ a[i] · b[i]
double dotProduct(const float* a, const float* b, int count);

} // namespace normscope
