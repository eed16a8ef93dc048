#pragma once

#include <QRect>

#include <vector>

// Where pictures go, in device pixels. The renderer and the painter both work from these.
namespace normscope {

/// What all panes look at.
struct Camera {
    double zoom = 0;          ///< Device pixels per image pixel; 0 fits the image.
    QPointF centre{0.5, 0.5}; ///< As a share of the image's width and height.

    bool operator==(const Camera&) const = default;
};

/// The whole image's place in a cell: centred along an axis where it fits, and otherwise leaving no margin.
QRect imageBounds(const Camera& camera, QSize cell, QSize image);

/// The column count at which `count` images come out largest in an area.
int bestColumns(int count, QSize area, QSize image);

/// Equal cells in reading order, `gap` apart.
std::vector<QRect> gridCells(int count, int columns, const QRect& area, int gap);

/// The cells of a pane that shows `count` channels as separate maps.
std::vector<QRect> mapCells(int count, const QRect& pane, QSize image);

/// The pixel at a place given as a share of the image's width and height.
QPoint pixelAt(QPointF place, QSize image);

} // namespace normscope
