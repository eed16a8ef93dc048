#pragma once

#include "core/image/image.h"
#include "core/image/parallel.h"
#include "core/kernels/border.h"
#include "core/kernels/gaussian.h"

namespace normscope {

/// A separable blur of a whole plane, for windows too wide to stream through the cache.
struct PlaneBlur {
    std::vector<float> half;
    std::vector<Cosine> cosines; ///< Where there are any, they stand in for `half`, and the data must be finite.
    Border border;

    using Part = std::function<void(Span, float*)>;

    /// Fills a one-channel float image with the blur of the rows that `make` gives, by their pixels. A zero border has
    /// the value `outside`. `finish` may change each panel, by its columns, before it is stored; spare lanes hold 0.
    void operator()(const Image& plane, float outside, bool anchored, const Part& make, const Part& finish = {}) const;
};

} // namespace normscope
