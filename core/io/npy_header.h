#pragma once

#include "core/io/raw_samples.h"

#include <QIODevice>

namespace normscope {

struct NpyHeader {
    NumberType type{};
    bool swapped = false; ///< The byte order is not this machine's.
    bool fortranOrder = false;
    std::vector<std::int64_t> shape;
    qint64 dataOffset = 0;

    /// Such as "96 × 55 × 55".
    QString shapeText() const;
};

/// Throws an Error unless the device holds a whole, non-empty array of real numbers.
NpyHeader readNpyHeader(QIODevice& device);

/// For an array in C order and this machine's byte order.
QByteArray npyHeaderBytes(NumberType type, const std::vector<std::int64_t>& shape);

} // namespace normscope
