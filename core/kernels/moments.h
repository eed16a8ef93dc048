#pragma once

#include "core/image/field.h"

#include <span>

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

// In these, an image's only channel stands for any.

/// Adds some images to the moments of each pixel over `earlier` ones.
void updateMoments(std::span<const Image> images, int channel, Span pixels, int earlier, double* mean, double* squares);

/// Turns `squares` into deviations. True if rounding the means to floats moves none by over 2e-5 of its deviation.
bool toDeviations(const double* mean, double* squares, int count, int images);

/// out = (value − mean) / max(deviation, epsilon), from a table of mean planes and then deviation planes.
void standardizeSamples(const Image& image, int channel, Span pixels, const Image& table, float epsilon, float* out);

/// Σ a[i] · b[i]
double dotProduct(const float* a, const float* b, int count);

} // namespace normscope
