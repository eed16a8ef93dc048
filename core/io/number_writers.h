#pragma once

#include "core/image/field.h"
#include "core/io/reader.h"

#include <QFileDevice>

// Exact float32 exports. Pages are asked for one at a time, in order, and all have `info.shape`.
namespace normscope {

using PageFields = std::function<Field(int page)>;

/// In the axis order of `info.layout`, with a channel axis added if one is needed.
void writeNpy(QFileDevice& file, const FileInfo& info, const PageFields& pages);

/// With `info.resolution` and `info.embeddedRecipe`.
void writeTiff(QFileDevice& file, const FileInfo& info, const PageFields& pages);

/// An image of floats or doubles as a (C, H, W) array.
void writeNpyTable(QFileDevice& file, const Image& table);

} // namespace normscope
