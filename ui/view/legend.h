#pragma once

#include "core/view/frame.h"

#include <QPainter>
#include <QPalette>

namespace normscope {

/// Below a picture: the colour bar with its numbers and, if the frame has them, the histogram and statistics.
void paintLegend(QPainter& painter, const QRect& area, const PaneFrame& pane, bool histograms, const QPalette& palette);

/// The headings, and then a row for each of up to three channels, or one for all.
QList<QStringList> statisticsTable(const PaneFrame& pane);

/// A bitmap as an image that keeps it alive.
QImage imageOf(const Bitmap& bitmap);

QFont smallFont(QFont font);

} // namespace normscope
