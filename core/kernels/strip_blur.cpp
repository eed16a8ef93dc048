#include "core/kernels/strip_blur.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/strip_blur.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/strip_blur-inl.h"

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

HWY_FLATTEN void filterDown(const Blurring& rows, Span places) {
    const auto by = [&]<Taps Kind>() HWY_ATTR {
        const Filters<Kind, int> filters(rows, static_cast<int>(rows.half.size()) - 1);
        for (int i = places.first; i < places.end(); i += static_cast<int>(hn::Lanes(Floats())))
            filters.down(i);
    };
    if (rows.taps == Taps::All)
        by.operator()<Taps::All>();
    else if (rows.taps == Taps::Neighbours)
        by.operator()<Taps::Neighbours>();
    else
        by.operator()<Taps::Differences>();
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace normscope {

HWY_EXPORT(filterDown);

Span grown(Span span, int by, int size) {
    return overlap({span.first - by, span.count + 2 * by}, {0, size});
}

StripRows::StripRows(const Blur& blur, Span columns, float outside, int blockRows, int spare)
    : blur_(blur),
      columns_(columns),
      margin_(wholeLines(blur.radius())),
      source_(grown(columns, margin_, blur.shape.width)),
      outside_(outside),
      size_(std::min(2 * blur.radius() + 1 + blockRows, blur.shape.height)),
      spare_(spare),
      ring_(source_.count + 2 * spare, size_ + 1) {
    std::fill_n(ring_.row(size_), ring_.stride(), outside);
}

void StripRows::fillSides(float* line) const {
    const int from = columns_.first - blur_.radius();
    fillBorder(line + from - source_.first, from, columns_.end() + blur_.radius(), blur_.shape.width, blur_.border,
               outside_);
}

const float* StripRows::bordered(int y) const {
    const int source = sourceIndex(y, blur_.shape.height, blur_.border);
    return source < 0 ? ring_.row(size_) + spare_ : input(source);
}

DirectRows::DirectRows(const Blur& blur, Span columns, float outside, Taps taps, int blockRows, int spare,
                       int ownLength)
    : StripRows(blur, columns, outside, blockRows, spare),
      taps_(taps),
      ownMask_(ownLength - 1),
      lines_(margin_ + source_.count + std::max(margin_, spare), blockRows),
      own_(ownLength > 0 ? ownLength : source_.count, blockRows),
      windows_(2 * blur.radius() + blockRows) {}

void DirectRows::findWindows(Span block) {
    for (int y = block.first - blur_.radius(); const float*& each : windows_)
        each = bordered(y++);
}

Blurring DirectRows::blurringOf(Span rows, int top) const {
    return {rows,
            placesOfColumns(),
            blur_.half,
            taps_,
            Rows(lines_).from(top).advanced(margin_),
            {own_.row(top), own_.row(top + 1), own_.row(top + 2), own_.row(top + 3)},
            ownMask_,
            &windows_[top]};
}

NarrowBlur::NarrowBlur(const Blur& blur, Span columns, float outside, Taps taps)
    : DirectRows(blur, columns, outside, taps, blockRows, lagOf(blur.radius()),
                 static_cast<int>(std::bit_ceil(lagOf(blur.radius()) + 1U))) {}

void NarrowBlur::blur(Span block, const BlurringUse& use) {
    const Span needed = grown(block, blur_.radius(), blur_.shape.height);
    for (completed_ = std::max(completed_, needed.first); completed_ < needed.end(); ++completed_)
        fillSides(input(completed_));
    findWindows(block);
    use(blurringOf(block, 0));
}

WideBlur::WideBlur(const Blur& blur, Span columns, float outside, Taps taps)
    : DirectRows(blur, columns, outside, taps, blockRows, 0, 0) {}

void WideBlur::blur(Span block, const BlurringUse& use) {
    findWindows(block);
    std::vector<Blurring> groups;
    forEachPiece(block, sharedRows, [&](Span rows) { groups.push_back(blurringOf(rows, rows.first - block.first)); });
    // So few columns at a time that their windows stay in the second-level cache from one group to the next.
    forEachPiece({0, source_.count}, wholeLines(Pieces{32768, blur_.radius()}.count()), [&](Span places) {
        for (const Blurring& group : groups)
            HWY_DYNAMIC_DISPATCH(filterDown)(group, places);
    });
    for (Blurring& group : groups) {
        for (int row = 0; row < group.rows.count; ++row)
            fillSides(group.lines[row]);
        group.windows = nullptr;
        use(group);
    }
}

SlidingBlur::SlidingBlur(const Blur& blur, Span columns, float outside, Taps)
    : StripRows(blur, columns, outside, blockRows, 0),
      lead_(wholeLines(2 * blur.radius() + 1)),
      panel_(std::ptrdiff_t{panelLanes} * (2 * lead_ + wholeLines(columns.count) + panelLanes)),
      lines_(lead_ + columns.count, blockRows),
      zeros_(source_.count),
      carried_(std::size_t{1} * wholeLines(source_.count) * carriedBy(blur.terms)) {
    std::fill_n(panel_.row(), panel_.stride(), 0.0F);
    std::fill_n(zeros_.row(), source_.count, 0.0F);
}

float* SlidingBlur::panelAt(int x) const {
    return panel_.row() + std::ptrdiff_t{panelLanes} * (x - columns_.first - blur_.radius() + 2 * lead_);
}

void SlidingBlur::enter(Span rows) {
    Steps steps{rows.count};
    for (int step = 0; step < rows.count; ++step) {
        const int leaving = rows.first + step - 2 * blur_.radius() - 1;
        steps.entering[step] = bordered(rows.first + step);
        steps.leaving[step] = leaving < top_ ? zeros_.row() : bordered(leaving);
    }
    slideDown(steps, source_.count, blur_.terms, carried_.data(), panelAt(source_.first));
}

void SlidingBlur::blur(Span block, const BlurringUse& use) {
    const int radius = blur_.radius();
    if (!top_) {
        top_ = block.first - radius;
        forEachPiece({*top_, 2 * radius}, blockRows, [&](Span rows) { enter(rows); });
    }
    enter({block.first + radius, block.count});
    const int from = columns_.first - radius;
    fillBorder<panelLanes>(panelAt(from), from, columns_.end() + radius, blur_.shape.width, blur_.border, outside_);
    std::fill(panelAt(std::min(from, source_.first)), panelAt(from), 0.0F);
    slideAlong(panelAt(columns_.first + radius - lead_), lead_ + columns_.count, radius, blur_.terms, lines_);

    constexpr std::array whole{1.0F};
    forEachPiece(block, sharedRows, [&](Span rows) {
        const int y = rows.first;
        use({rows,
             placesOfColumns(),
             whole,
             Taps::All,
             Rows(lines_).from(y - block.first).advanced(lead_ - placesOfColumns().first),
             {input(y), input(y + 1), input(y + 2), input(y + 3)}});
    });
}

} // namespace normscope
#endif
