#include "core/io/tiff_survey.h"

#include "core/image/error.h"
#include "core/io/files.h"
#include "core/io/tiff_handle.h"

#include <QRegularExpression>

namespace normscope {
namespace {

template <class T>
T tagOf(TIFF* tiff, std::uint32_t tag) {
    T value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

TiffPage surveyPage(TIFF* tiff, std::uint64_t fileSize) {
    const std::uint32_t pieces = TIFFIsTiled(tiff) != 0 ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    const TiffPage page{TIFFCurrentDirOffset(tiff),
                        (tagOf<std::uint32_t>(tiff, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) !=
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

std::vector<TiffPage> surveyTiff(const QString& path) {
    const std::unique_ptr<QFile> file = openForReading(path);
    // No memory map, and no pretending that a single strip is several that might fit the file.
    const TiffHandle tiff(file->handle(), "rmc");
    const auto damaged = [&] { return Error("the file is truncated or damaged: " + tiff.error()); };
    if (!tiff.get())
        throw damaged();
    std::vector pages{surveyPage(tiff.get(), file->size())};
    refuseMisread(tiff.get(), pages[0]);
    while (TIFFLastDirectory(tiff.get()) == 0) {
        if (TIFFReadDirectory(tiff.get()) == 0)
            throw damaged();
        pages.push_back(surveyPage(tiff.get(), file->size()));
    }
    return pages;
}

void readTiffDescription(const QString& description, FileInfo& info) {
    if (description.isEmpty())
        return;
    info.embeddedRecipe = captured(description, QString("^%1=(.*)").arg(recipeKey));
    int channelPages = 0;
    if (description.startsWith("ImageJ=")) {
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
