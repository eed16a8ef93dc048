#pragma once

#include "core/io/reader.h"

#include <QFile>

namespace normscope {

/// `format` is the name of an OpenImageIO plugin.
std::unique_ptr<Reader> openPicture(std::unique_ptr<QFile> file, const QString& format);

} // namespace normscope
