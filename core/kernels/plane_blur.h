#pragma once

#include "core/image/image.h"
#include "core/kernels/border.h"
#include "core/kernels/gaussian.h"

namespace normscope {

/// A separable blur of a whole plane, for windows too wide to stream through the cache.
struct PlaneBlur {
    std::vector<float> half;
    std::vector<Cosine> cosines; ///< Where there are any, they stand in for `half`, and the data must be finite.
    Border border;

    /// Blurs a one-channel float image in place. A zero border has the value `outside`.
    void operator()(const Image& plane, float outside, bool anchored) const;
};

} // namespace normscope
