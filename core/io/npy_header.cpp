#include "core/io/npy_header.h"

#include "core/image/error.h"

#include <QRegularExpression>
#include <QtEndian>

#include <array>
#include <bit>

namespace normscope {
namespace {

constexpr char ownOrder = std::endian::native == std::endian::little ? '<' : '>';
constexpr const char* magic = "\x93NUMPY";

[[noreturn]] void damaged() {
    throw Error("its .npy header is damaged or truncated");
}

QString readDictionary(QIODevice& device) {
    const QByteArray start = device.read(8);
    if (start.size() < 8 || !start.startsWith(magic))
        damaged();
    if (start[6] < 1 || start[6] > 3)
        throw Error(QString(".npy version %1 is unknown").arg(static_cast<int>(start[6])));
    std::array<char, 4> length{};
    device.read(length.data(), start[6] == 1 ? 2 : 4);
    const qint64 size = qFromLittleEndian<quint32>(length.data());
    if (size > 65535 || size > device.size() - device.pos())
        damaged();
    return QString::fromLatin1(device.read(size));
}

/// The text of the value that follows a key of the header's Python dictionary.
QRegularExpressionMatch valueOf(const QString& dictionary, const QString& key, const QString& pattern) {
    return QRegularExpression(QString(R"(['"]%1['"]\s*:\s*%2)").arg(key, pattern)).match(dictionary);
}

QString joined(const std::vector<std::int64_t>& shape, const QString& separator) {
    QStringList lengths;
    for (const std::int64_t length : shape)
        lengths << QString::number(length);
    return lengths.join(separator);
}

} // namespace

QString NpyHeader::shapeText() const {
    return joined(shape, " × ");
}

NpyHeader readNpyHeader(QIODevice& device) {
    const QString dictionary = readDictionary(device);
    const QRegularExpressionMatch type = valueOf(dictionary, "descr", R"(['"]([<>|=]?)([a-z])(\d{1,2})['"])");
    const QRegularExpressionMatch order = valueOf(dictionary, "fortran_order", "(True|False)");
    const QRegularExpressionMatch shape = valueOf(dictionary, "shape", R"(\(([\d\s,L]*)\))");
    if (!order.hasMatch() || !shape.hasMatch())
        damaged();

    NpyHeader header;
    if (type.hasMatch())
        header.type = {type.captured(2)[0].toLatin1(), type.captured(3).toInt()};
    if (!header.type.isKnown())
        throw Error("the array holds objects, text, records or complex numbers, not real numbers");
    header.swapped = type.captured(1) == QChar(ownOrder == '<' ? '>' : '<');
    header.fortranOrder = order.captured(1) == "True";
    header.dataOffset = device.pos();

    std::int64_t room = (device.size() - header.dataOffset) / header.type.size;
    for (const QString& text : shape.captured(1).remove('L').simplified().split(',', Qt::SkipEmptyParts)) {
        bool valid = false;
        header.shape.push_back(text.toLongLong(&valid));
        if (!valid)
            damaged();
        if (header.shape.back() == 0)
            throw Error("the array is empty");
        room /= header.shape.back();
    }
    if (room < 1)
        throw Error(QString("the file is truncated: it is too short for an array of %1").arg(header.shapeText()));
    return header;
}

QByteArray npyHeaderBytes(NumberType type, const std::vector<std::int64_t>& shape) {
    constexpr int preamble = 10;
    constexpr int alignment = 64;
    QByteArray dictionary = QString("{'descr': '%1%2%3', 'fortran_order': False, 'shape': (%4,), }")
                                .arg(ownOrder)
                                .arg(type.kind)
                                .arg(type.size)
                                .arg(joined(shape, ", "))
                                .toLatin1();
    dictionary += QByteArray(alignment - 1 - (preamble + dictionary.size()) % alignment, ' ') + '\n';
    const quint16 length = qToLittleEndian(static_cast<quint16>(dictionary.size()));
    return QByteArray(magic).append('\1').append('\0').append(reinterpret_cast<const char*>(&length), 2) + dictionary;
}

} // namespace normscope
