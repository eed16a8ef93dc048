#include "tests/support/pictures.h"

#include "core/image/error.h"
#include "core/image/mat.h"
#include "tests/support/support.h"

#include <OpenImageIO/imageio.h>
#include <QDataStream>
#include <tiffio.h>

namespace normscope::testing {

QByteArray encoded(const QString& extension, const std::vector<Image>& pages, const QVariantMap& attributes) {
    const Folder folder;
    const QString path = folder / ("picture." + extension);
    const auto encoder = OIIO::ImageOutput::create(path.toStdString());
    for (const Image& page : pages) {
        const auto [width, height, channels] = page.shape();
        constexpr std::array types{OIIO::TypeDesc::UINT8, OIIO::TypeDesc::UINT16, OIIO::TypeDesc::FLOAT,
                                   OIIO::TypeDesc::DOUBLE};
        OIIO::ImageSpec spec(width, height, channels, types.at(static_cast<int>(page.type())));
        spec.alpha_channel = channels == 2 || channels == 4 ? channels - 1 : -1;
        spec.attribute("oiio:UnassociatedAlpha", 1);
        spec.attribute("tiff:write_exif", 0);

        for (const auto [name, value] : attributes.asKeyValueRange())
            if (value.typeId() == QMetaType::Int)
                spec.attribute(name.toStdString(), value.toInt());
            else
                spec.attribute(name.toStdString(), value.toString().toStdString());
        spec.tile_width = spec.tile_height = attributes.value("tile").toInt();
        cv::Mat pixels;
        cv::merge(matsOf(page), pixels);
        if (!encoder->open(path.toStdString(), spec,
                           &page == pages.data() ? OIIO::ImageOutput::Create : OIIO::ImageOutput::AppendSubimage) ||
            !encoder->write_image(spec.format, pixels.data))
            throw Error(QString::fromStdString(encoder->geterror()));
    }
    encoder->close();
    return bytesOf(path);
}

QByteArray rawTiff(const std::vector<RawTiffPage>& pages) {
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setByteOrder(QDataStream::LittleEndian);
    out << quint16{0x4949} << quint16{42} << 8;
    for (const RawTiffPage& page : pages) {
        std::map<int, int> tags = page.tags;
        tags.insert({{TIFFTAG_IMAGEWIDTH, page.width},
                     {TIFFTAG_IMAGELENGTH, page.height},
                     {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
                     {TIFFTAG_IMAGEDESCRIPTION, 0},
                     {TIFFTAG_STRIPOFFSETS, 0},
                     {TIFFTAG_STRIPBYTECOUNTS, page.samples.size()}});
        const QByteArray description = page.description + QByteArray(8 + page.description.size() % 2, '\0');
        tags[TIFFTAG_IMAGEDESCRIPTION] = static_cast<int>(bytes.size() + 6 + 12 * tags.size());
        tags[TIFFTAG_STRIPOFFSETS] = tags[TIFFTAG_IMAGEDESCRIPTION] + static_cast<int>(description.size());
        out << static_cast<quint16>(tags.size());
        for (const auto& [tag, value] : tags) {
            const bool text = tag == TIFFTAG_IMAGEDESCRIPTION;
            out << static_cast<quint16>(tag) << static_cast<quint16>(text ? TIFF_ASCII : TIFF_LONG)
                << static_cast<int>(text ? description.size() : 1) << value;
        }
        out << static_cast<int>(&page == &pages.back() ? 0 : tags[TIFFTAG_STRIPOFFSETS] + page.samples.size());
        out.device()->write(description + page.samples);
    }
    return bytes;
}

QByteArray rawNpy(const QByteArray& dictionary, const QByteArray& samples) {
    return QByteArray("\x93NUMPY\1\0", 8) + static_cast<char>(dictionary.size()) + '\0' + dictionary + samples;
}

} // namespace normscope::testing
