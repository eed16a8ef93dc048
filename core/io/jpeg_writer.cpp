#include "core/io/picture_writers.h"

#include "core/image/error.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

namespace normscope {

QByteArray encodeJpeg(const Picture& picture) {
    const Image levels(picture.shape, SampleType::U8);
    parallelFor(Pieces{picture.shape.height, 16},
                [&](Span rows) { picture.read(rows, levels.plane<std::uint8_t>() + rows.first * picture.rowBytes()); });

    OIIO::ImageSpec spec(picture.shape.width, picture.shape.height, picture.shape.channels, OIIO::TypeDesc::UINT8);
    spec.attribute("compression", "jpeg:95");
    spec.attribute("jpeg:subsampling", "4:4:4");
    OIIO::Filesystem::IOVecOutput memory;
    const auto encoder = OIIO::ImageOutput::create("jpeg");
    if (!encoder)
        throw Error(QString::fromStdString(OIIO::geterror()));
    if (!encoder->set_ioproxy(&memory) || !encoder->open("picture.jpg", spec) ||
        !encoder->write_image(spec.format, levels.plane<std::uint8_t>()) || !encoder->close())
        throw Error(QString::fromStdString(encoder->geterror()));
    return {reinterpret_cast<const char*>(memory.buffer().data()), std::ssize(memory.buffer())};
}

} // namespace normscope
