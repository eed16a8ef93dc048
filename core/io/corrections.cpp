#include "core/io/corrections.h"

#include "core/image/error.h"
#include "core/image/mat.h"
#include "core/io/files.h"
#include "core/io/tiff_handle.h"

#include <OpenImageIO/tiffutils.h>
#include <QRegularExpression>
#include <QTextStream>
#include <QtEndian>
#include <webp/demux.h>

#include <cmath>

namespace normscope {
namespace {

bool isFormat(const OIIO::ImageInput& decoder, std::string_view name) {
    return decoder.format_name() == name;
}

QByteArray contentOf(QFile& file, qint64 most) {
    file.seek(0);
    return file.read(most);
}

QRegularExpressionMatch pnmHeaderOf(QFile& file) {
    static const QRegularExpression header(R"(^P[2356](?:(?:\s|#[^\n\r]*)++(\d+)){3}\s)");
    return header.match(QString::fromLatin1(contentOf(file, 65536)));
}

/// libjpeg reports only its first warning, so a harmless one can hide that the last scan never ends.
bool isHarmless(const QString& message, QFile& file) {
    static const QRegularExpression harmless("extraneous bytes|Invalid SOS parameters|unknown JFIF revision");
    if (!message.contains(harmless))
        return false;
    const QByteArray bytes = contentOf(file, file.size());
    if (bytes.lastIndexOf("\xff\xd9") < bytes.lastIndexOf("\xff\xda"))
        throw Error("the file is truncated");
    return true;
}

} // namespace

OIIO::ImageSpec decoderHints() {
    OIIO::ImageSpec hints;
    hints.attribute("oiio:UnassociatedAlpha", 1);
    return hints;
}

int alphaChannelOf(const OIIO::ImageSpec& spec) {
    return spec.nchannels == 1 ? -1 : std::min(spec.alpha_channel, spec.nchannels - 1); // GIF's is out of range.
}

void checkDecoder(const OIIO::ImageInput& decoder, bool succeeded, QFile& file) {
    const QString message = QString::fromStdString(decoder.geterror());
    if (succeeded && (message.isEmpty() || isHarmless(message, file)))
        return;
    throw Error("the file is truncated or damaged" + (message.isEmpty() ? "" : ": " + message.section('\n', 0, 0)));
}

double storedWhite(const OIIO::ImageInput& decoder, QFile& file, double typeWhite) {
    if (isFormat(decoder, "pnm")) {
        const QRegularExpressionMatch match = pnmHeaderOf(file);
        return match.hasMatch() ? match.captured(1).toDouble() : typeWhite;
    }
    const int bits = decoder.spec().get_int_attribute("oiio:BitsPerSample");
    return typeWhite == 65535 && bits > 8 && bits < 16 ? std::exp2(bits) - 1 : typeWhite;
}

void restoreStoredValues(const Image& image, const OIIO::ImageSpec& spec, double white, double typeWhite) {
    const bool inverted =
        image.type() == SampleType::U16 && spec.get_int_attribute("tiff:PhotometricInterpretation", 1) == 0;
    for (cv::Mat& plane : matsOf(image)) {
        if (white != typeWhite) // The stretch rounded down.
            plane.convertTo(plane, -1, white / typeWhite, 0.49 * white / typeWhite);
        if (inverted)
            cv::subtract(white, plane, plane);
    }
}

Image deepPnmOf(QFile& file, const Shape& shape) {
    const QRegularExpressionMatch header = pnmHeaderOf(file);
    std::vector<std::uint16_t> samples(shape.samples());
    bool whole = header.hasMatch() && file.seek(header.capturedEnd());
    if (header.captured().startsWith("P5") || header.captured().startsWith("P6")) {
        whole = whole && file.read(reinterpret_cast<char*>(samples.data()), 2 * shape.samples()) == 2 * shape.samples();
        qFromBigEndian<quint16>(samples.data(), shape.samples(), samples.data());
    } else {
        QTextStream text(&file);
        text.setIntegerBase(10);
        for (std::uint16_t& sample : samples)
            text >> sample;
        whole = whole && text.status() == QTextStream::Ok;
    }
    if (!whole)
        throw Error("the file is truncated or damaged");
    Image image(shape, SampleType::U16);
    deinterleave(samples.data(), {'u', 2}, image, {0, shape.width * shape.height});
    return image;
}

Image doubleTilesOf(const QString& path, std::uint64_t directory, const OIIO::ImageSpec& spec) {
    const std::unique_ptr<QFile> file = openForReading(path);
    const TiffHandle tiff(file->handle(), "rm");
    if (!tiff.get() || TIFFSetSubDirectory(tiff.get(), directory) == 0)
        throw Error("the file is truncated or damaged: " + tiff.error());
    const int together = spec.get_string_attribute("planarconfig") == "separate" ? 1 : spec.nchannels;
    const Image tile(checkedShape(spec.tile_width, spec.tile_height, together), SampleType::F64);
    Image image({spec.width, spec.height, spec.nchannels}, SampleType::F32);
    for (int first = 0; first < spec.nchannels; first += together)
        for (int y = 0; y < spec.height; y += spec.tile_height)
            for (int x = 0; x < spec.width; x += spec.tile_width) {
                if (TIFFReadEncodedTile(tiff.get(), TIFFComputeTile(tiff.get(), x, y, 0, first), tile.plane<double>(),
                                        static_cast<tmsize_t>(tile.bytes())) < 0)
                    throw Error("the file is truncated or damaged: " + tiff.error());
                const Image planes(tile.shape(), SampleType::F32);
                deinterleave(tile.plane<double>(), {'f', 8}, planes, {0, spec.tile_width * spec.tile_height});
                const cv::Rect place =
                    cv::Rect(x, y, spec.tile_width, spec.tile_height) & cv::Rect(0, 0, spec.width, spec.height);
                for (int c = 0; c < together; ++c)
                    matOf(planes, c)(place - place.tl()).copyTo(matOf(image, first + c)(place));
            }
    return image;
}

bool isAnimatedPng(QFile& file) {
    const QByteArray start = contentOf(file, 65536);
    return start.left(start.indexOf("IDAT")).contains(QByteArrayView("\0\0\0\10acTL", 8));
}

OIIO::ImageSpec webpExifOf(QFile& file) {
    OIIO::ImageSpec exif;
    for (qint64 chunk = 12; file.seek(chunk) && !file.atEnd();) {
        std::array<char, 8> header{};
        file.read(header.data(), header.size());
        const qint64 size = qFromLittleEndian<quint32>(header.data() + 4);
        if (std::string_view(header.data(), 4) == "EXIF")
            OIIO::decode_exif(file.read(std::min<qint64>(size, 65536)).toStdString(), exif);
        chunk += 8 + size + size % 2;
    }
    return exif;
}

int orientationOf(const OIIO::ImageInput& decoder, const OIIO::ImageSpec& webpExif) {
    const int orientation = (isFormat(decoder, "webp") ? webpExif : decoder.spec()).get_int_attribute("Orientation", 1);
    // libheif has already turned the image, and EXIF only repeats by how much.
    return orientation < 1 || orientation > 8 || isFormat(decoder, "heif") ? 1 : orientation;
}

Image upright(const Image& image, int orientation) {
    if (orientation == 1)
        return image;
    const auto [width, height, channels] = image.shape();
    const bool transposed = orientation > 4;
    const Image turned = transposed ? Image({height, width, channels}, image.type()) : image;
    parallelFor(channels, [&](int c) {
        const cv::Mat plane = matOf(turned, c);
        if (transposed)
            cv::transpose(matOf(image, c), plane);
        constexpr std::array flips{0, 1, -1, 0};
        if (orientation != 5)
            cv::flip(plane, plane, flips[(orientation - 1) % 4]);
    });
    return turned;
}

TiffPageProxy::TiffPageProxy(const QString& path, std::uint64_t directory)
    : IOFile(path.toStdString(), Read), header_(8, '\0') {
    IOFile::pread(header_.data(), header_.size(), 0);
    const int size = header_.first(4).contains('+') ? 8 : 4; // BigTIFF
    header_.resize(size);
    for (int i = 0; i < size; ++i)
        header_.append(static_cast<char>(directory >> 8 * (header_[0] == 'I' ? i : size - 1 - i)));
}

std::size_t TiffPageProxy::read(void* buffer, std::size_t size) {
    const std::int64_t start = tell();
    const std::size_t count = IOFile::read(buffer, size);
    if (start < header_.size())
        std::copy_n(header_.begin() + start, std::min<std::size_t>(count, header_.size() - start),
                    static_cast<char*>(buffer));
    return count;
}

WebpFrames::WebpFrames(QByteArray file) : file_(std::move(file)), decoder_(nullptr, WebPAnimDecoderDelete) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(file_.constData()),
                        static_cast<std::size_t>(file_.size())};
    decoder_.reset(WebPAnimDecoderNew(&data, nullptr));
}

const std::uint8_t* WebpFrames::frame(int index) {
    if (index < next_) {
        WebPAnimDecoderReset(decoder_.get());
        next_ = 0;
    }
    std::uint8_t* pixels = nullptr;
    for (int time = 0; next_ <= index; ++next_)
        if (WebPAnimDecoderGetNext(decoder_.get(), &pixels, &time) == 0)
            throw Error("the file is truncated or damaged");
    return pixels;
}

} // namespace normscope
