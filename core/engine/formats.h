#pragma once

#include "core/methods/method.h"

namespace normscope {

/// A kind of file that results are written as.
struct Format {
    QString name;
    QString title;
    QStringList extensions; ///< The first is the one that we give.
    int bits = 0;           ///< Of a picture's levels; 0 for exact floats.

    bool isPicture() const { return bits > 0; }
    /// Throws an Error that names the formats that can, unless this one can hold the shape.
    void requireRoomFor(const Shape& shape) const;
};

const std::vector<Format>& formats();
QStringList formatNames();
const Format& formatNamed(const QString& name);
/// Null unless the path has a known extension.
const Format* formatOfPath(const QString& path);
const Format& defaultFormat(const Method& method);

} // namespace normscope
