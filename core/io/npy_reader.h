#pragma once

#include "core/io/reader.h"

#include <QIODevice>

namespace normscope {

std::unique_ptr<Reader> openNpy(std::unique_ptr<QIODevice> device, const QString& layout);

/// A (C, H, W) array as `writeNpyTable` wrote it.
Image readNpyTable(QIODevice& device);

} // namespace normscope
