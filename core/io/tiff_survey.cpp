#include "core/io/tiff_survey.h"

#include "core/image/error.h"
#include "core/io/files.h"
#include "core/io/tiff_handle.h"

#include <QRegularExpression>

namespace normscope {
namespace {

/// What the pages of a stack have in common.
struct TiffPage {
    bool preview; ///< Marked as a reduced copy or a mask.
    std::uint32_t width;
    std::uint32_t height;
    int samples;
    int bits;
    int format;

    bool operator==(const TiffPage&) const = default;
};

template <class T>
T tagOf(TIFF* tiff, std::uint32_t tag) {
    T value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

TiffPage surveyPage(TIFF* tiff, std::uint64_t fileSize) {
    const std::uint32_t pieces = TIFFIsTiled(tiff) != 0 ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    const TiffPage page{(tagOf<std::uint32_t>(tiff, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) !=
                            0,
                        tagOf<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH),
                        tagOf<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH),
                        tagOf<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL),
                        tagOf<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE),
                        tagOf<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT)};
    checkedShape(page.width, page.height, page.samples);
    for (std::uint32_t piece = 0; piece < pieces; ++piece)
        if (TIFFGetStrileOffset(tiff, piece) + TIFFGetStrileByteCount(tiff, piece) > fileSize)
            throw Error("the file is truncated");
    return page;
}

void refuseMisread(TIFF* tiff, const TiffPage& page) {
    if (std::uint16_t stated = 0; TIFFGetField(tiff, TIFFTAG_BITSPERSAMPLE, &stated) == 0)
        throw Error("this 1-bit TIFF does not state its depth, which the decoder needs; save it with 8 bits");
    if (tagOf<std::uint32_t>(tiff, TIFFTAG_IMAGEDEPTH) > 1)
        throw Error("a volume in one TIFF page is not supported; save its slices as pages");
    if (page.bits > 8 && tagOf<std::uint16_t>(tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_PALETTE)
        throw Error("a palette of over 256 colours is not supported; save it as gray or RGB");
    const bool plain = page.format == SAMPLEFORMAT_IEEEFP ? page.bits == 16 || page.bits == 32 || page.bits == 64
                       : page.format == SAMPLEFORMAT_INT
                           ? page.bits == 8 || page.bits == 16 || page.bits == 32
                           : page.format == SAMPLEFORMAT_UINT && (page.bits <= 16 || page.bits == 32);
    if (!plain)
        throw Error(
            QString("this kind of %1-bit TIFF sample is not supported; save it as float32 or .npy").arg(page.bits));
}

QString captured(const QString& text, const QString& pattern) {
    return QRegularExpression(pattern, QRegularExpression::MultilineOption).match(text).captured(1);
}

} // namespace

TiffStack surveyTiff(const QString& path) {
    const std::unique_ptr<QFile> file = openForReading(path);
    // No memory map, and no pretending that a single strip is several that might fit the file.
    const TiffHandle tiff(file->handle(), "rmc");
    const auto damaged = [&] { return Error("the file is truncated or damaged: " + tiff.error()); };
    if (!tiff.get())
        throw damaged();
    TiffStack stack;
    std::optional<TiffPage> first;
    for (int count = 1;; ++count) {
        const TiffPage page = surveyPage(tiff.get(), file->size());
        if (!first || (first->preview && !page.preview)) {
            refuseMisread(tiff.get(), page);
            first = page;
            stack.directories.clear();
        }
        if (page == first)
            stack.directories.push_back(TIFFCurrentDirOffset(tiff.get()));
        stack.passedOver = count - static_cast<int>(stack.directories.size());
        if (TIFFLastDirectory(tiff.get()) != 0)
            return stack;
        if (TIFFReadDirectory(tiff.get()) == 0)
            throw damaged();
    }
}

void readTiffDescription(const QString& description, FileInfo& info) {
    if (description.isEmpty())
        return;
    info.embeddedRecipe = captured(description, QString("^%1=(.*)").arg(recipeKey));
    int channelPages = 0;
    if (description.startsWith('{') && description.contains(R"("truncated": true)"))
        throw Error("this stack was saved with one header for all its pages; save it without tifffile's truncate");
    if (description.startsWith("ImageJ=")) {
        static const QRegularExpression axis("^(channels|slices|frames|finterval|hyperstack)=");
        info.pageAxes = description.split('\n').filter(axis);
        if (const int promised = captured(description, R"(^images=(\d+))").toInt(); promised > info.pages)
            throw Error(QString("this ImageJ stack lists %1 of its %2 pages: it is truncated, or was saved with one "
                                "header for all, which OME-TIFF avoids")
                            .arg(info.pages)
                            .arg(promised));
        channelPages = captured(description, R"(^channels=(\d+))").toInt();
        if (const QString unit = captured(description, "^unit=(.+)"); !unit.isEmpty())
            info.resolution.unit = unit;
        info.resolution.spacing = captured(description, "^spacing=(.+)");
    } else if (description.contains("<OME")) {
        const auto attribute = [&](const QString& name) {
            return captured(description, "\\b" + name + R"re(="([^"]*)")re");
        };
        channelPages = attribute("SizeC").toInt() / info.shape.channels;
        const int slices = attribute("SizeZ").toInt();
        const int frames = attribute("SizeT").toInt();
        const bool inImageJOrder =
            attribute("DimensionOrder") == "XYCZT" || std::max({channelPages, slices, frames}) == info.pages;
        if (inImageJOrder && 1.0 * channelPages * slices * frames == info.pages)
            info.pageAxes = QStringList{QString("channels=%1").arg(channelPages), QString("slices=%1").arg(slices),
                                        QString("frames=%1").arg(frames)};
        const double x = attribute("PhysicalSizeX").toDouble();
        const double y = attribute("PhysicalSizeY").toDouble();
        const QString unit = attribute("PhysicalSizeXUnit");
        if (x > 0 && y > 0)
            info.resolution = {1 / x, 1 / y, unit.isEmpty() || unit == "µm" ? "micron" : unit,
                               attribute("PhysicalSizeZ")};
    }
    if (channelPages > 1)
        info.notices
            << QString("its %1 channels are separate pages, and each page is normalized as an image").arg(channelPages);
}

} // namespace normscope
