#include "ui/samples.h"

#include "core/io/files.h"

#include <QBuffer>
#include <QDir>
#include <QImage>
#include <QRandomGenerator>
#include <QStandardPaths>

namespace normscope {
namespace {

constexpr QSize sampleSize(600, 400);

QString keptSample(const QString& name, const std::function<QByteArray()>& content) {
    QString path = dataPath("samples/" + name);
    if (!QFileInfo::exists(path))
        writeWhole(path, content());
    return path;
}

QString pattern(const QString& name, const std::function<int(int x, int y)>& level) {
    return keptSample(name, [&] {
        QImage image(sampleSize, QImage::Format_Grayscale8);
        for (int y = 0; y < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x)
                image.scanLine(y)[x] = level(x, y);
        QBuffer png;
        image.save(&png, "PNG");
        return png.data();
    });
}

} // namespace

QStringList samplePhotographs() {
    QStringList paths;
    for (const QFileInfo& photograph : QDir(":/samples").entryInfoList())
        paths << keptSample(photograph.fileName(), [&] { return openForReading(photograph.filePath())->readAll(); });
    return paths;
}

QStringList samplePatterns() {
    QRandomGenerator random(1);
    // The edge gets stronger from top to bottom, and the noise from left to right.
    return {pattern("edge.png",
                    [](int x, int y) {
                        return 128 + (x < sampleSize.width() / 2 ? -1 : 1) * (4 << y * 5 / sampleSize.height());
                    }),
            pattern("ramp.png", [](int x, int) { return x * 256 / sampleSize.width(); }),
            pattern("noise.png", [&](int x, int) {
                const int reach = 1 + x * 126 / sampleSize.width();
                return 128 + random.bounded(-reach, reach + 1);
            })};
}

QString dataPath(const QString& name) {
    return QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)).filePath(name);
}

} // namespace normscope
