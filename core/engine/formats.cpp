#include "core/engine/formats.h"

#include "core/image/error.h"

#include <QFileInfo>

namespace normscope {

void Format::requireRoomFor(const Shape& shape) const {
    if (name == "tiff" && shape.channels > 65535)
        throw Error(QString("tiff cannot hold %1 channels; use npy").arg(shape.channels));
    if (isPicture() && shape.channels != 1 && shape.channels != 3)
        throw Error(QString("%1 cannot hold %2 channels; use npy or tiff").arg(name).arg(shape.channels));
    if (name == "jpeg" && std::max(shape.width, shape.height) > 65500)
        throw Error(QString("jpeg cannot hold %1 pixels; use png, npy or tiff").arg(shape.sizeText()));
}

const std::vector<Format>& formats() {
    static const std::vector<Format> all{{"png", "PNG, 8 bits", {"png"}, 8},
                                         {"png16", "PNG, 16 bits", {"png"}, 16},
                                         {"jpeg", "JPEG", {"jpg", "jpeg"}, 8},
                                         {"tiff", "TIFF, exact floats", {"tif", "tiff"}},
                                         {"npy", "NumPy .npy, exact floats", {"npy"}}};
    return all;
}

QStringList formatNames() {
    QStringList names;
    for (const Format& format : formats())
        names << format.name;
    return names;
}

const Format& formatNamed(const QString& name) {
    const qsizetype index = formatNames().indexOf(name);
    if (index < 0)
        throw UsageError(QString("there is no format “%1”; choose from %2").arg(name, formatNames().join(", ")));
    return formats()[index];
}

const Format* formatOfPath(const QString& path) {
    for (const Format& format : formats())
        if (format.extensions.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive))
            return &format;
    return nullptr;
}

const Format& defaultFormat(const Method& method) {
    return formatNamed(method.scaleIsThePoint ? "npy" : "png");
}

} // namespace normscope
