#include "core/kernels/strip_blur.h"

#include <bit>

namespace normscope {

Span grown(Span span, int by, int size) {
    const int first = std::max(span.first - by, 0);
    return {first, std::min(span.end() + by, size) - first};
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

const float* StripRows::bordered(int y) const {
    const int source = sourceIndex(y, blur_.shape.height, blur_.border);
    return source < 0 ? ring_.row(size_) + spare_ : input(source);
}

DirectBlur::DirectBlur(const Blur& blur, Span columns, float outside)
    : StripRows(blur, columns, outside, blockRows, lagOf(blur.radius())),
      lines_(margin_ + source_.count + lagOf(blur.radius()), blockRows),
      ownLength_(static_cast<int>(std::bit_ceil(lagOf(blur.radius()) + 1U))),
      own_(ownLength_, blockRows),
      windows_(2 * blur.radius() + blockRows) {}

void DirectBlur::blur(Span block, const BlurringUse& use) {
    const int radius = blur_.radius();
    const int from = columns_.first - radius;
    const Span needed = grown(block, radius, blur_.shape.height);
    for (completed_ = std::max(completed_, needed.first); completed_ < needed.end(); ++completed_)
        fillBorder(input(completed_) + from - source_.first, from, columns_.end() + radius, blur_.shape.width,
                   blur_.border, outside_);
    for (int y = block.first - radius; const float*& each : windows_)
        each = bordered(y++);
    use({block,
         placesOfColumns(),
         blur_.half,
         Rows(lines_).advanced(margin_),
         {own_.row(0), own_.row(1), own_.row(2), own_.row(3)},
         ownLength_ - 1,
         windows_.data()});
}

SlidingBlur::SlidingBlur(const Blur& blur, Span columns, float outside)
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
             {lines_.row(y - block.first) + lead_ - placesOfColumns().first, lines_.stride()},
             {input(y), input(y + 1), input(y + 2), input(y + 3)}});
    });
}

} // namespace normscope
