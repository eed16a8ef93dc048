#pragma once

#include "core/view/frame.h"

namespace normscope {

/// Where the panes of the canvas or of a figure go, in logical pixels.
struct SheetLayout {
    static constexpr int margin = 12;
    static constexpr int titleHeight = 24;
    static constexpr int barHeight = 24;
    static constexpr int histogramHeight = 50;
    static constexpr int tableHeight = 66;

    QRect area;
    int panes = 2;
    int columns = 2;
    bool histograms = false;
    std::optional<double> wipe; ///< The two panes lie on top of each other, divided here.
    double pixelRatio = 1;

    /// What a pane needs above and below its picture.
    int legendHeight() const { return barHeight + (histograms ? histogramHeight + tableHeight : 0); }

    /// The room for a pane's picture.
    QRect picture(int pane) const;
    /// The same in device pixels, from its own corner.
    QRect deviceRect() const;
    /// −1 if the point is in no picture.
    int paneAt(QPointF point) const;
    double wipeX() const;
};

/// One map of one pane, placed in the device pixels of that pane's picture.
struct PlacedMap {
    QRect cell;
    QRect bounds; ///< Of the whole image.

    /// Between places, as shares of the image's size, and device pixels.
    QPointF pointOf(QPointF place) const;
    QPointF placeOf(QPointF point) const;
};

std::vector<PlacedMap> placeMaps(const PaneFrame& pane, const Camera& camera, const QRect& deviceRect);

} // namespace normscope
