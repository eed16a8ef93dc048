#pragma once

#include "core/image/field.h"
#include "core/kernels/tones.h"
#include "core/methods/parameter.h"

#include <array>
#include <optional>

namespace normscope {

Extent extentOf(const Field& field);

/// Evenly spaced rows of a field, with about `samples` samples in all; the field itself if it has no more.
Field sampled(const Field& field, std::ptrdiff_t samples);

/// Finds a file's display range exactly, a page at a time and in fixed memory. It can be resumed after a cancel.
class RangeSearch {
public:
    /// `mode` is a value of the `range` setting.
    RangeSearch(Value mode, int pages);

    bool isDone() const { return done_; }
    const Range& range() const { return range_; }
    /// Whether finite values can lie outside the range.
    bool clips() const;

    /// Whether one page's extent would finish the search, in which case `finishWith` may stand in for `finish`.
    bool needsOnlyExtent() const { return !done_ && pages_ == 1 && !clips(); }
    void finishWith(const Extent& extent);
    const Range& finish(const std::function<Field(int page)>& fieldOf);

private:
    using Counts = std::vector<std::int64_t>;
    /// One order statistic: its rank among the values that share the top half of its bits.
    struct Rank {
        std::uint32_t high = 0;
        std::int64_t within = 0;
    };

    void guessMiddle(const Field& field);
    void countPage(const Field& field);
    void locateRanks();
    void resolveRanks();

    Value mode_;
    int pages_;
    int nextPage_ = 0;
    bool done_ = false;
    Range range_;
    Extent extent_;
    // Percentiles take two passes, which count the top and then the bottom halves of the values' bits.
    bool secondPass_ = false;
    Counts counts_;
    /// Bins of top halves that should hold no percentile. Their values are not told apart, which spares most of the
    /// work.
    std::optional<Span> middle_;
    std::array<Rank, 4> ranks_;
    std::array<double, 2> fractions_{};
};

} // namespace normscope
