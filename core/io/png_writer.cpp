#include "core/io/picture_writers.h"

#include "core/image/error.h"
#include "core/io/reader.h"

#include <QtEndian>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <array>

namespace normscope {
namespace {

QByteArray bigEndian(quint32 number) {
    QByteArray bytes(4, '\0');
    qToBigEndian(number, bytes.data());
    return bytes;
}

QByteArray chunk(const char* type, const QByteArray& data) {
    const QByteArray body = type + data;
    return bigEndian(data.size()) + body +
           bigEndian(crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(body.constData()), body.size()));
}

/// Rows after PNG's "average" filter, which predicts a byte from those to its left and above.
std::vector<std::uint8_t> filteredRows(const Picture& picture, Span rows) {
    constexpr std::uint8_t averageFilter = 3;
    const std::ptrdiff_t length = picture.rowBytes();
    const std::ptrdiff_t step = length / picture.shape.width;
    std::vector<std::uint8_t> plain((rows.count + 1) * length);
    if (rows.first == 0)
        picture.read(rows, plain.data() + length);
    else
        picture.read({rows.first - 1, rows.count + 1}, plain.data());

    std::vector<std::uint8_t> filtered(rows.count * (length + 1), averageFilter);
    for (int y = 0; y < rows.count; ++y) {
        const std::uint8_t* above = plain.data() + y * length;
        const std::uint8_t* row = above + length;
        std::uint8_t* out = filtered.data() + y * (length + 1) + 1;
        for (std::ptrdiff_t i = 0; i < step; ++i)
            out[i] = row[i] - above[i] / 2;
        for (std::ptrdiff_t i = step; i < length; ++i)
            out[i] = row[i] - (row[i - step] + above[i]) / 2;
    }
    return filtered;
}

/// Deflate blocks that end on a byte, so that bands can be joined.
QByteArray deflated(std::vector<std::uint8_t>& bytes, bool last) {
    thread_local std::vector<std::uint8_t> workspace(ISAL_DEF_LVL1_DEFAULT);
    QByteArray out(std::ssize(bytes) + std::ssize(bytes) / 8 + 1024, Qt::Uninitialized);
    const auto stream = std::make_unique<isal_zstream>();
    isal_deflate_stateless_init(stream.get());
    stream->level = 1;
    stream->level_buf = workspace.data();
    stream->level_buf_size = workspace.size();
    stream->next_in = bytes.data();
    stream->avail_in = bytes.size();
    stream->next_out = reinterpret_cast<std::uint8_t*>(out.data());
    stream->avail_out = out.size();
    stream->end_of_stream = last ? 1 : 0;
    stream->flush = last ? NO_FLUSH : FULL_FLUSH;
    if (isal_deflate_stateless(stream.get()) != COMP_OK)
        throw Error("the picture could not be compressed");
    out.resize(stream->total_out);
    return out;
}

/// An Adler-32 checksum and how many bytes it covers.
struct Adler {
    std::uint64_t sum = 1;
    std::uint64_t length = 0;

    void append(const Adler& next) {
        constexpr std::uint64_t prime = 65521;
        const std::uint64_t excess = (sum & 0xffff) + prime - 1;
        const std::uint64_t high = ((sum >> 16) + (next.sum >> 16) + next.length % prime * excess) % prime;
        *this = {high << 16 | (excess + (next.sum & 0xffff)) % prime, length + next.length};
    }
};

} // namespace

QByteArray encodePng(const Picture& picture, const QString& recipe) {
    const Pieces bands{picture.shape.height,
                       static_cast<int>(std::max<std::ptrdiff_t>(1, (1 << 19) / picture.rowBytes()))};
    QByteArrayList chunks(bands.count());
    QByteArray* bandChunks = chunks.data();
    std::vector<Adler> checksums(bands.count());
    parallelFor(bands.count(), [&](int band) {
        std::vector<std::uint8_t> bytes = filteredRows(picture, bands[band]);
        checksums[band] = {isal_adler32(1, bytes.data(), bytes.size()), bytes.size()};
        const QByteArray zlibHeader = band == 0 ? "\x78\x01" : "";
        bandChunks[band] = chunk("IDAT", zlibHeader + deflated(bytes, band + 1 == bands.count()));
    });
    Adler checksum;
    for (const Adler& each : checksums)
        checksum.append(each);

    constexpr std::array<char, 4> colourTypes{0, 4, 2, 6};
    const QByteArray header = bigEndian(picture.shape.width) + bigEndian(picture.shape.height) +
                              static_cast<char>(picture.bits) + colourTypes.at(picture.shape.channels - 1) +
                              QByteArray(3, '\0');
    chunks.prepend("\x89PNG\r\n\x1a\n" + chunk("IHDR", header) +
                   chunk("tEXt", QByteArray(recipeKey) + '\0' + recipe.toLatin1()));
    chunks.append(chunk("IDAT", bigEndian(checksum.sum)) + chunk("IEND", {}));
    return chunks.join();
}

} // namespace normscope
