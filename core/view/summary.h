#pragma once

#include "core/image/field.h"
#include "core/kernels/moments.h"
#include "core/kernels/tones.h"

#include <array>

namespace normscope {

/// One channel's values against a display range.
struct ChannelSummary {
    std::array<std::int64_t, 256> histogram{}; ///< Of the finite values, by the level that they are shown at.
    Extent extent;
    Moments moments;
    std::int64_t clipped = 0; ///< Finite, and outside the range.
    std::int64_t nonFinite = 0;

    void add(const ChannelSummary& other);
};

std::vector<ChannelSummary> summarize(const Field& field, Range range);

} // namespace normscope
