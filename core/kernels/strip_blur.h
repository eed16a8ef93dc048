#pragma once

#include "core/kernels/border.h"
#include "core/kernels/sliding.h"

#include <optional>

// Blurs of a strip of columns whose rows arrive from top to bottom. They keep only the windows of one block of rows.
// Rows are aligned, and are read and written in whole vectors. Places in them count from the first source column.
namespace normscope {

/// Rounds a count of floats up to fill its last cache line.
inline int wholeLines(int floats) {
    return (floats + 15) / 16 * 16;
}

/// `span` with `by` more on either side, within 0 … size − 1.
Span grown(Span span, int by, int size);

/// What all the strips of one plane share.
struct Blur {
    Shape shape;
    Border border;
    std::vector<float> half;       ///< The weights at distances 0 … radius.
    std::vector<Recurrence> terms; ///< Where there are any, they stand in for `half`.

    int radius() const { return static_cast<int>(half.size()) - 1; }
};

/// What the filter along a row sums. `own` less that sum is then the row less its blur.
enum class Taps : std::uint8_t {
    All,
    /// All but the centre, so that the difference stays accurate when the centre has nearly all the weight.
    Neighbours,
    /// The neighbours' differences from the centre, so that flat data also gives exactly 0. Infinities turn into NaN.
    Differences
};

/// How far the filter down runs ahead of the one along: past the window, and until its stores have landed.
inline int lagOf(int radius) {
    return wholeLines(radius) + 48;
}

inline constexpr int sharedRows = 4;
using RowPlaces = std::array<float*, sharedRows>;

/// Up to `sharedRows` rows on their way through a blur, which a kernel finishes with `forEachBlurred`.
struct Blurring {
    Span rows;
    Span columns;
    std::span<const float> half;
    Taps taps;
    Rows lines; ///< What is filtered along.
    RowPlaces own;
    int ownMask = -1; ///< Place i of `own` is at i & ownMask. A short ring stays in the first-level cache.
    /// If there are any, `lines` and `own` are yet to be filtered down from these `sharedRows` + 2 · radius rows.
    const float* const* windows = nullptr;
};

/// Two channels of `sharedRows` rows that come soon. Asking for them during a blur makes reading, writing and
/// arithmetic all overlap.
struct Fetching {
    std::array<const std::byte*, 2> channels;
    std::size_t sampleBytes;
    std::size_t rowBytes;
};

/// The latest rows of a strip, wide enough for the windows around its columns.
class StripRows {
public:
    /// `columns` start on a cache line. A zero border has the value `outside`.
    /// Each row has room for `spare` places on either side.
    StripRows(const Blur& blur, Span columns, float outside, int blockRows, int spare);

    /// The columns that input rows cover.
    Span source() const { return source_; }
    float* input(int y) const { return ring_.row(y % size_) + spare_; }

protected:
    /// Completes the line of a row beyond the image's left and right edges.
    void fillSides(float* line) const;
    /// Any row, also past the image's edge.
    const float* bordered(int y) const;
    Span placesOfColumns() const { return {columns_.first - source_.first, columns_.count}; }

    const Blur& blur_;
    Span columns_;
    int margin_; ///< More than the windows need, so that every row stays aligned.
    Span source_;
    float outside_;

private:
    int size_;
    int spare_;
    Scratch ring_;
};

using BlurringUse = std::function<void(const Blurring&)>;

/// What the blurs that sum each window tap by tap have in common.
class DirectRows : public StripRows {
protected:
    /// Only the latest `ownLength` places of `own` are kept: a power of 2, or 0 for all.
    DirectRows(const Blur& blur, Span columns, float outside, Taps taps, int blockRows, int spare, int ownLength);

    void findWindows(Span block);
    /// Up to `sharedRows` rows, `top` rows into the block whose windows were found.
    Blurring blurringOf(Span rows, int top) const;

private:
    Taps taps_;
    int ownMask_;
    Scratch lines_;
    Scratch own_;
    std::vector<const float*> windows_;
};

/// Filters down and along in one loop.
class NarrowBlur : public DirectRows {
public:
    static constexpr int blockRows = sharedRows;

    NarrowBlur(const Blur& blur, Span columns, float outside, Taps taps);

    /// Up to `blockRows` rows, whose windows must have arrived.
    void blur(Span block, const BlurringUse& use);

private:
    int completed_ = 0; ///< The rows before this one have their left and right borders.
};

/// For windows whose rows outgrow the caches: many rows are filtered down before any along.
class WideBlur : public DirectRows {
public:
    static constexpr int blockRows = 8 * sharedRows;

    WideBlur(const Blur& blur, Span columns, float outside, Taps taps);

    void blur(Span block, const BlurringUse& use);
};

/// Slides cosines down the columns and then along the rows. It hands over finished rows, as a `Blurring` of radius 0.
class SlidingBlur : public StripRows {
public:
    static constexpr int blockRows = panelLanes;

    SlidingBlur(const Blur& blur, Span columns, float outside, Taps);

    /// As `NarrowBlur::blur`, but each block must follow the last without a gap.
    void blur(Span block, const BlurringUse& use);

private:
    /// Where the panel has column `x`.
    float* panelAt(int x) const;
    void enter(Span rows);

    int lead_; ///< The places that fill a row's first window, in whole cache lines.
    Scratch panel_;
    Scratch lines_;
    Scratch zeros_;
    std::vector<double> carried_;
    std::optional<int> top_; ///< The first row that entered.
};

} // namespace normscope
