#include "ui/view/sheet_layout.h"

namespace normscope {

QRect SheetLayout::picture(int pane) const {
    const QRect inner = area.marginsRemoved({margin, margin / 2, margin, margin / 2});
    const QRect cell = wipe ? inner : gridCells(panes, columns, inner, margin).at(pane);
    return {cell.topLeft() + QPoint(0, titleHeight),
            (cell.size() - QSize(0, titleHeight + legendHeight())).expandedTo({1, 1})};
}

QRect SheetLayout::deviceRect() const {
    return {QPoint(), picture(0).size() * pixelRatio};
}

int SheetLayout::paneAt(QPointF point) const {
    for (int pane = 0; pane < panes; ++pane)
        if (QRectF(picture(pane)).contains(point))
            return wipe && point.x() >= wipeX() ? 1 : pane;
    return -1;
}

double SheetLayout::wipeX() const {
    return picture(0).x() + std::round(wipe.value_or(0) * picture(0).width());
}

QPointF PlacedMap::pointOf(QPointF place) const {
    return {bounds.x() + place.x() * bounds.width(), bounds.y() + place.y() * bounds.height()};
}

QPointF PlacedMap::placeOf(QPointF point) const {
    return {(point.x() - bounds.x()) / bounds.width(), (point.y() - bounds.y()) / bounds.height()};
}

std::vector<PlacedMap> placeMaps(const PaneFrame& pane, const Camera& camera, const QRect& deviceRect) {
    std::vector<PlacedMap> placed;
    if (!pane.maps.empty())
        for (const QRect& cell : mapCells(static_cast<int>(pane.maps.size()), deviceRect, pane.size()))
            placed.push_back({cell, imageBounds(camera, cell.size(), pane.size()).translated(cell.topLeft())});
    return placed;
}

} // namespace normscope
