#pragma once

#include "core/view/request.h"
#include "core/view/summary.h"

namespace normscope {

/// From this zoom on, frames carry the visible values, to be written on their pixels.
inline constexpr double numberedZoom = 40;

struct PaneFrame {
    QString title;
    QString error; ///< In place of everything below.
    Shape shape;
    int channel = -1;         ///< The one on view, or all.
    std::vector<Bitmap> maps; ///< One picture, or one for each channel.
    QRectF covered;           ///< The part of the image that they show, as shares of its size.
    Range range;
    ColourMap colours = ColourMap::Gray;
    bool draft = false; ///< The range is an estimate, or the picture is about to be replaced.
    Image values;       ///< Of the covered pixels and the channels on view; null below `numberedZoom`.
    std::vector<ChannelSummary> summary;
    bool summaryIsSampled = false;
    std::vector<float> hovered;              ///< Every channel under the cursor.
    std::vector<std::vector<float>> profile; ///< Every channel at each step along the line.

    QSize size() const { return {shape.width, shape.height}; }
};

/// The pinned pixel.
struct Inspection {
    QPoint pixel;
    std::vector<float> before;
    std::vector<float> after;
    int channel = 0;
    Explanation explanation;
};

/// What a request comes to. It owns all that it holds.
struct Frame {
    ViewRequest request;
    std::vector<PaneFrame> panes;
    std::optional<FileInfo> file; ///< Of the focus, if it can be opened.
    std::optional<Recipe> recipe; ///< The focus's, as fitted.
    QString inputScale;           ///< Never `auto`.
    std::vector<Hint> hints;
    std::optional<Inspection> inspection;
    double milliseconds = 0; ///< That the pictures took.
    bool settled = false;    ///< Exact in everything; no other frame follows for this request.
};

} // namespace normscope
