#include "core/image/error.h"
#include "core/image/mat.h"
#include "core/io/files.h"
#include "core/io/picture_writers.h"
#include "core/io/reader.h"
#include "core/kernels/samples.h"
#include "tests/bench/bench.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

namespace normscope::bench {
namespace {

qint64 bytesIn(const QDir& folder) {
    qint64 total = 0;
    for (const QFileInfo& file : folder.entryInfoList(QDir::Files))
        total += file.size();
    return total;
}

/// Whole processes, start-up included.
Timing batch() {
    const QTemporaryDir folder;
    for (int index = 0; index < 400; ++index) {
        const Image photo = photograph({640, 480, 3}, SampleType::U8, index);
        cv::Mat pixels;
        cv::merge(matsOf(photo), pixels);
        writeWhole(folder.filePath(QString("in/%1.jpg").arg(index)),
                   encodeJpeg({photo.shape(), 8, [&](Span rows, std::uint8_t* out) {
                                   std::copy_n(pixels.ptr(rows.first), rows.count * pixels.step, out);
                               }}));
    }
    int runs = 0;
    QDir ourFiles;
    QDir theirFiles;
    const auto process = [&](const QString& program, const QStringList& arguments, QDir& output) {
        return [=, &folder, &runs, &output] {
            output.setPath(folder.filePath(QString::number(++runs)));
            if (QProcess::execute(program, arguments + QStringList{output.path()}) != 0)
                throw Error(program + " failed");
        };
    };
    Timing timing =
        race(process(NORMSCOPE_PROGRAM, {"apply", folder.filePath("in"), "--method", "lcn", "-o"}, ourFiles),
             "python-opencv",
             process(NORMSCOPE_PYTHON, {NORMSCOPE_TESTS "/bench/batch_peer.py", folder.filePath("in")}, theirFiles));

    const auto pictureIn = [](const QDir& files) { return openReader({files.filePath("7.png")})->read(0).image; };
    requireAgreement(evaluate(valuesOf(pictureIn(ourFiles))), pictureIn(theirFiles), 0.01);
    const double size = static_cast<double>(bytesIn(ourFiles)) / static_cast<double>(bytesIn(theirFiles));
    qInfo("Our files are %.1f%% of the size of the peer's.", 100 * size);
    if (size > 1.1)
        throw Error("our files are over 10% larger");
    return timing;
}

} // namespace

void addBatchCases(Cases& cases) {
    cases.push_back({"apply-400-jpeg-lcn-png", batch});
}

} // namespace normscope::bench
