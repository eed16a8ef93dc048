#pragma once

#include "core/image/image.h"

#include <vector>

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

/// Σ a[i] · b[i]
double dotProduct(const float* a, const float* b, int count);

} // namespace normscope
