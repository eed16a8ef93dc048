#include "core/kernels/plane_blur.h"

#include "core/image/scratch.h"
#include "core/kernels/panel.h"
#include "core/kernels/taps.h"

#include <hwy/cache_control.h>

#include <cstring>

namespace normscope {
namespace {

/// Columns are gathered several panels at a time, to use more of each memory page that is touched.
constexpr int columnPanels = 8;
constexpr int lanes = panelLanes;

/// Calls `copy(place in the plane, panel, place in it, count)` for a strip of columns, row by row.
template <class Copy>
void forEachPanelRow(const Image& plane, Span columns, const Copy& copy) {
    constexpr int lookAhead = 6;
    const auto [width, height, channels] = plane.shape();
    for (std::ptrdiff_t y = 0; y < height; ++y) {
        float* row = plane.plane<float>() + y * width + columns.first;
        const float* coming = row + std::min<std::ptrdiff_t>(lookAhead, height - 1 - y) * width;
        for (int x = 0; x < columns.count; x += lanes) {
            hwy::Prefetch(coming + x);
            if (x + lanes <= columns.count)
                copy(row + x, x / lanes, y * lanes, std::integral_constant<int, lanes>());
            else
                copy(row + x, x / lanes, y * lanes, columns.count - x);
        }
    }
}

} // namespace

void PlaneBlur::operator()(const Image& plane, float outside, bool anchored, const Part& make,
                           const Part& finish) const {
    const int width = plane.shape().width;
    const int height = plane.shape().height;
    const int radius = static_cast<int>(half.size()) - 1;
    const std::ptrdiff_t margin = radius * panelLanes;

    const auto filter = [&](float* panel, int length) {
        fillBorder(panel, -radius, length + radius, length, border, outside, lanes);
        if (!cosines.empty())
            return slideCosines(panel, length, radius, cosines);
        filterPanel(panel, length, {half, anchored});
    };

    parallelFor(Pieces{height, lanes}, [&](Span rows) {
        const Scratch panel(width * panelLanes + 2 * margin);
        float* first = plane.plane<float>() + plane.shape().indexOf(0, rows.first);
        const Scratch made(width, 4);
        for (int y = 0; y < rows.count; y += 4) {
            const int count = std::min(4, rows.count - y);
            for (int row = 0; row < count; ++row)
                make({plane.shape().indexOf(0, rows.first + y + row), width}, made.row(row));
            transposeBlock(made.row(), made.stride(), count, width, panel.row() + margin + y, lanes);
        }
        filter(panel.row(), width);
        transposeBlock(panel.row(), lanes, width, rows.count, first, width);
    });
    parallelFor(Pieces{width, columnPanels * lanes}, [&](Span columns) {
        const int count = Pieces{columns.count, lanes}.count();
        const Scratch panels(height * panelLanes + 2 * margin, count);
        forEachPanelRow(plane, columns, [&](const float* place, int panel, std::ptrdiff_t at, auto floats) {
            float* to = panels.row(panel) + margin + at;
            std::memcpy(to, place, floats * sizeof(float));
            std::fill(to + floats, to + lanes, 0.0F);
        });
        for (int panel = 0; panel < count; ++panel) {
            filter(panels.row(panel), height);
            if (finish)
                finish({columns.first + panel * lanes, Pieces{columns.count, lanes}[panel].count}, panels.row(panel));
        }
        forEachPanelRow(plane, columns, [&](float* place, int panel, std::ptrdiff_t at, auto floats) {
            std::memcpy(place, panels.row(panel) + at, floats * sizeof(float));
        });
    });
}

} // namespace normscope
