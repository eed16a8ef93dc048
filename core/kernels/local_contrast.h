#pragma once

#include "core/image/image.h"
#include "core/kernels/border.h"

namespace normscope {

struct GaussianWindow {
    int radius = 0;
    double sigma = 0;
    Border border = Border::Reflect;

    bool operator==(const GaussianWindow&) const = default;
};

/// The blurred part of local contrast normalization, in the image's stored units.
struct LocalContrast {
    Image centred;            ///< The channel mean less its local mean.
    Image deviation;          ///< s
    double meanDeviation = 0; ///< Over the finite values of s.

    /// Measures all channels jointly, reusing the planes of the last call.
    void measure(const Image& image, const GaussianWindow& window);
};

} // namespace normscope
