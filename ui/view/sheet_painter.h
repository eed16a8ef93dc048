#pragma once

#include "core/view/workspace.h"
#include "ui/view/sheet_layout.h"

#include <QPainter>
#include <QPalette>

namespace normscope {

/// Paints a frame's panes with their captions and legends: the same code for the canvas and for figures.
/// The view may be ahead of the frame; pictures then move with it until the next frame comes.
void paintSheet(QPainter& painter, const SheetLayout& layout, const Frame& frame, const View& view,
                const QPalette& palette);

} // namespace normscope
