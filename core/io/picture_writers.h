#pragma once

#include "core/image/image.h"
#include "core/image/parallel.h"

#include <QByteArray>

namespace normscope {

/// Gray or RGB levels, perhaps followed by alpha, that are made on demand.
struct Picture {
    Shape shape;
    int bits;
    /// Fills `out` with some rows, interleaved by pixel; 16-bit levels have their high byte first. Thread-safe.
    std::function<void(Span rows, std::uint8_t* out)> read;

    std::ptrdiff_t rowBytes() const { return std::ptrdiff_t{shape.width} * shape.channels * bits / 8; }
};

/// Compresses bands of rows on all cores with ISA-L, several times faster than any setting of zlib.
QByteArray encodePng(const Picture& picture, const QString& recipe);

/// 8 bits, without alpha.
QByteArray encodeJpeg(const Picture& picture);

} // namespace normscope
