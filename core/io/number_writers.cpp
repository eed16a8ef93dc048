#include "core/io/number_writers.h"

#include "core/image/error.h"
#include "core/io/files.h"
#include "core/io/npy_header.h"
#include "core/io/tiff_handle.h"

namespace normscope {
namespace {

constexpr qint64 floatSize = sizeof(float);

void writeFloats(QFileDevice& file, const float* values, qint64 count) {
    writeAll(file, {reinterpret_cast<const char*>(values), count * floatSize});
}

void writePlanes(QFileDevice& file, const Field& field) {
    const Shape& shape = field.shape;
    const qint64 start = file.pos();
    const Pieces bands{shape.pixels(), std::max(1024, (1 << 22) / shape.channels)};
    std::vector<float> samples(std::size_t{1} * bands[0].count * shape.channels);
    for (int index = 0; index < bands.count(); ++index) {
        const Span band = bands[index];
        const Rows planes(samples.data(), band.count);
        parallelFor(Pieces{band.count, field.bestSpan()},
                    [&](Span part) { field.read({band.first + part.first, part.count}, planes.advanced(part.first)); });
        for (int c = 0; c < shape.channels; ++c) {
            file.seek(start + (c * shape.pixels() + band.first) * floatSize);
            writeFloats(file, planes[c], band.count);
        }
    }
}

/// ImageJ's form where it is needed, because TIFF itself knows no axes, and only inches and centimetres.
QByteArray descriptionOf(const FileInfo& info) {
    const Resolution& resolution = info.resolution;
    QString text;
    if (!info.pageAxes.isEmpty() || !resolution.spacing.isEmpty() ||
        !QStringList{"", "in", "cm"}.contains(resolution.unit))
        text = (QStringList{"ImageJ=1.11a"} + info.pageAxes).join('\n') + '\n' +
               (resolution.unit.isEmpty() ? "" : "unit=" + resolution.unit + '\n') +
               (resolution.spacing.isEmpty() ? "" : "spacing=" + resolution.spacing + '\n');
    return (text + recipeKey + '=' + info.embeddedRecipe + '\n').toUtf8();
}

void setTags(TIFF* tiff, const FileInfo& info, int rowsPerStrip) {
    const auto [width, height, channels] = info.shape;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, height);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, rowsPerStrip);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, channels);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 32);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, channels == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    if (channels != 1 && channels != 3)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, channels - 1,
                     std::vector<std::uint16_t>(channels - 1, EXTRASAMPLE_UNSPECIFIED).data());
    if (const Resolution& resolution = info.resolution; resolution.x > 0 && resolution.y > 0) {
        TIFFSetField(tiff, TIFFTAG_XRESOLUTION, resolution.x);
        TIFFSetField(tiff, TIFFTAG_YRESOLUTION, resolution.y);
        TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT,
                     resolution.unit == "in"   ? RESUNIT_INCH
                     : resolution.unit == "cm" ? RESUNIT_CENTIMETER
                                               : RESUNIT_NONE);
    }
}

} // namespace

void writeNpy(QFileDevice& file, const FileInfo& info, const PageFields& pages) {
    QString layout = !info.layout.isEmpty() ? info.layout : info.pages > 1 ? "nhwc" : "hwc";
    if (info.shape.channels > 1 && !layout.contains('c'))
        layout += 'c';
    std::vector<std::int64_t> shape;
    for (const QChar axis : layout)
        shape.push_back(axis == 'n'   ? info.pages
                        : axis == 'h' ? info.shape.height
                        : axis == 'w' ? info.shape.width
                                      : info.shape.channels);
    writeAll(file, npyHeaderBytes({'f', floatSize}, shape));
    for (int page = 0; page < info.pages; ++page) {
        if (!layout.endsWith('c'))
            writePlanes(file, pages(page));
        else
            forEachInterleaved(pages(page), [&](Span rows, const float* samples) {
                writeFloats(file, samples, qint64{rows.count} * info.shape.width * info.shape.channels);
            });
    }
}

void writeTiff(QFileDevice& file, const FileInfo& info, const PageFields& pages) {
    const bool big = (info.shape.samples() * floatSize + 65536) * info.pages > qint64{4'200'000'000};
    // libtiff reads back each page's header to link the next one, which a QSaveFile allows only through its handle.
    const TiffHandle tiff(file.handle(), big ? "w8" : "w");
    const auto require = [&](bool succeeded) {
        if (!succeeded)
            throw Error(QString("cannot write %1: %2 (is the disk full?)").arg(file.fileName(), tiff.error()));
    };
    require(tiff.get() != nullptr);
    for (int page = 0; page < info.pages; ++page) {
        if (page == 0)
            TIFFSetField(tiff.get(), TIFFTAG_IMAGEDESCRIPTION, descriptionOf(info).constData());
        std::uint32_t strip = 0;
        forEachInterleaved(pages(page), [&](Span rows, float* samples) {
            if (strip == 0)
                setTags(tiff.get(), info, rows.count);
            require(TIFFWriteRawStrip(tiff.get(), strip++, samples,
                                      floatSize * rows.count * info.shape.width * info.shape.channels) >= 0);
        });
        require(TIFFWriteDirectory(tiff.get()) != 0);
    }
}

void writeNpyTable(QFileDevice& file, const Image& table) {
    writeAll(file, npyHeaderBytes({'f', static_cast<int>(sizeOf(table.type()))},
                                  {table.shape().channels, table.shape().height, table.shape().width}));
    writeAll(file, {table.plane<char>(), static_cast<qint64>(table.bytes())});
}

} // namespace normscope
