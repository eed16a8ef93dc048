#include "core/io/reader.h"

#include "core/image/error.h"
#include "core/io/files.h"
#include "core/io/npy_reader.h"
#include "core/io/picture_reader.h"

#include <QRegularExpression>

namespace normscope {
namespace {

/// OpenImageIO's name for the format that starts like this. Left to itself, it would also try video and volumes.
QString formatOf(const QByteArray& start) {
    static const std::vector<std::pair<QString, QRegularExpression>> signatures{
        {"npy", QRegularExpression(R"(^\x93NUMPY)")},
        {"jpeg", QRegularExpression(R"(^\xff\xd8\xff)")},
        {"png", QRegularExpression(R"(^\x89PNG)")},
        {"tiff", QRegularExpression(R"(^(II[*+]\x00|MM\x00[*+]))")},
        {"webp", QRegularExpression(R"((?s)^RIFF....WEBP)")},
        {"bmp", QRegularExpression("^BM")},
        {"gif", QRegularExpression("^GIF8")},
        {"pnm", QRegularExpression(R"(^P[1-6Ff][\s#])")},
        {"openexr", QRegularExpression(R"(^v/1\x01)")},
        {"heif", QRegularExpression(R"((?s)^....ftyp(hei|hev|mif|msf|avi))")}};
    for (const auto& [format, signature] : signatures)
        if (signature.match(QString::fromLatin1(start)).hasMatch())
            return format;
    throw Error(start.isEmpty() ? "the file is empty" : "it is not an image in a format that Normscope reads");
}

} // namespace

std::unique_ptr<Reader> openReader(const Input& input) {
    std::unique_ptr<QFile> file = openForReading(input.path);
    const QString format = formatOf(file->peek(16));
    return format == "npy" ? openNpy(std::move(file), input.layout) : openPicture(std::move(file), format);
}

const QStringList& imageExtensions() {
    static const QStringList all{"jpg", "jpeg", "jpe", "jfif", "png", "tif", "tiff", "btf",  "webp", "bmp",  "gif",
                                 "pbm", "pgm",  "ppm", "pnm",  "pfm", "exr", "heic", "heif", "hif",  "avif", "npy"};
    return all;
}

const QStringList& tensorLayouts() {
    static const QStringList all{"hw", "hwc", "chw", "nhw", "nhwc", "nchw"};
    return all;
}

} // namespace normscope
