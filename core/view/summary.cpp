#include "core/view/summary.h"

#include <cmath>

namespace normscope {
namespace {

void addRow(ChannelSummary& summary, float* row, int count, Range range) {
    const Extent extent = extentOf(row, count);
    const int finite =
        extent.allFinite
            ? count
            : static_cast<int>(std::remove_if(row, row + count, [](float y) { return !std::isfinite(y); }) - row);
    summary.extent.add(extent);
    summary.moments.add(momentsOf(row, finite));
    summary.nonFinite += count - finite;
    const auto low = static_cast<float>(range.low);
    const auto high = static_cast<float>(range.high);
    if (extent.least < low || extent.greatest > high)
        summary.clipped += std::count_if(row, row + finite, [=](float y) { return y < low || y > high; });
    std::vector<std::uint16_t> levels(finite);
    quantize(row, finite, range, 255, levels.data());
    for (const std::uint16_t level : levels)
        ++summary.histogram[level];
}

} // namespace

void ChannelSummary::add(const ChannelSummary& other) {
    std::ranges::transform(histogram, other.histogram, histogram.begin(), std::plus<>());
    extent.add(other.extent);
    moments.add(other.moments);
    clipped += other.clipped;
    nonFinite += other.nonFinite;
}

std::vector<ChannelSummary> summarize(const Field& field, Range range) {
    const Pieces parts{field.shape.pixels(), static_cast<int>(field.shape.pixels() / 8 + 1)};
    std::vector<ChannelSummary> total(field.shape.channels);
    std::vector summaries(parts.count(), total);
    parallelFor(parts.count(), [&](int part) {
        field.visit(parts[part], [&](Span pixels, Rows values) {
            throwIfCancelled();
            for (int c = 0; c < field.shape.channels; ++c)
                addRow(summaries[part][c], values[c], pixels.count, range);
        });
    });
    for (const std::vector<ChannelSummary>& part : summaries)
        for (std::size_t c = 0; c < total.size(); ++c)
            total[c].add(part[c]);
    return total;
}

} // namespace normscope
