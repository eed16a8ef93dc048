#include "core/view/geometry.h"

#include <algorithm>
#include <cmath>

namespace normscope {
namespace {

double fittingZoom(QSize cell, QSize image) {
    return std::min(1.0 * cell.width() / image.width(), 1.0 * cell.height() / image.height());
}

} // namespace

QRect imageBounds(const Camera& camera, QSize cell, QSize image) {
    const double zoom = camera.zoom > 0 ? camera.zoom : fittingZoom(cell, image);
    const auto along = [&](int room, int length, double centre) {
        const int size = static_cast<int>(std::clamp(std::round(length * zoom), 1.0, 1e9));
        const int start =
            size <= room ? (room - size) / 2 : qRound(std::clamp(room / 2.0 - centre * size, 0.0 + room - size, 0.0));
        return std::pair(start, size);
    };
    const auto [x, width] = along(cell.width(), image.width(), camera.centre.x());
    const auto [y, height] = along(cell.height(), image.height(), camera.centre.y());
    return {x, y, width, height};
}

int bestColumns(int count, QSize area, QSize image) {
    const auto zoomWith = [&](int columns) {
        return fittingZoom({area.width() / columns, area.height() / ((count + columns - 1) / columns)}, image);
    };
    int best = 1;
    for (int columns = 2; columns <= count; ++columns)
        if (zoomWith(columns) > zoomWith(best))
            best = columns;
    return best;
}

std::vector<QRect> gridCells(int count, int columns, const QRect& area, int gap) {
    const int rows = std::max(1, (count + columns - 1) / columns);
    const QSize size =
        QSize((area.width() + gap) / columns - gap, (area.height() + gap) / rows - gap).expandedTo({1, 1});
    std::vector<QRect> cells(count);
    for (int i = 0; i < count; ++i)
        cells[i] = {area.topLeft() + QPoint(i % columns * (size.width() + gap), i / columns * (size.height() + gap)),
                    size};
    return cells;
}

std::vector<QRect> mapCells(int count, const QRect& pane, QSize image) {
    return gridCells(count, bestColumns(count, pane.size(), image), pane, 2);
}

QPoint pixelAt(QPointF place, QSize image) {
    const auto along = [](double share, int length) {
        return static_cast<int>(std::clamp(share * length, 0.0, length - 1.0));
    };
    return {along(place.x(), image.width()), along(place.y(), image.height())};
}

} // namespace normscope
