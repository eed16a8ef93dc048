#pragma once

#include "core/image/image.h"
#include "core/kernels/border.h"

namespace normscope {

struct GaussianWindow {
    int radius = 0;
    double sigma = 0;
    Border border = Border::Reflect;
    /// Values of s far below their mean matter too, and the data has no bound.
    bool exactWhereFaint = false;

    bool operator==(const GaussianWindow&) const = default;
};

/// The blurred part of local contrast normalization, in the image's stored units.
class LocalContrast {
public:
    /// Measures all channels jointly, reusing the planes of the last call.
    void measure(const Image& image, const GaussianWindow& window);

    /// The channel mean less its local mean, from a pixel to the end of its row.
    float* centred(int x, int y) const { return centred_.plane<float>() + placeOf(x, y); }
    /// s, likewise.
    float* deviation(int x, int y) const { return deviation_.plane<float>() + placeOf(x, y); }
    /// Over the finite values of s.
    double meanDeviation() const { return meanDeviation_; }

private:
    std::ptrdiff_t placeOf(int x, int y) const { return std::ptrdiff_t{y} * centred_.shape().width + x; }

    bool spansMagnitudes(int width) const;

    Image centred_; ///< Unless they are very short, rows are padded to whole cache lines.
    Image deviation_;
    double meanDeviation_ = 0;
};

} // namespace normscope
