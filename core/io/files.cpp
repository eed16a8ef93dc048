#include "core/io/files.h"

#include "core/image/error.h"
#include "core/image/parallel.h"

#include <QDateTime>
#include <QDir>
#include <QSaveFile>

#include <filesystem>

namespace normscope {

std::unique_ptr<QFile> openForReading(const QString& path) {
    const QFileInfo info(path);
    if (!info.isFile())
        throw Error(!info.exists() ? "the file is missing"
                    : info.isDir() ? "it is a folder, which cannot be read here"
                                   : "it is not a regular file");
    auto file = std::make_unique<QFile>(path);
    if (!file->open(QIODevice::ReadOnly))
        throw Error(file->errorString());
    return file;
}

void writeWhole(const QString& path, const std::function<void(QFileDevice&)>& write) {
    const auto failure = [&](const QString& cause) { return Error(QString("cannot write %1: %2").arg(path, cause)); };
    const QFileInfo info(path);
    if (info.exists() && !info.isFile())
        throw failure("it is not a regular file");
    if (!QDir().mkpath(info.absolutePath()))
        throw failure("its folder cannot be made");
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        throw failure(file.errorString());
    write(file);
    throwIfCancelled();
    if (file.error() != QFileDevice::NoError || !file.flush() || !file.commit())
        throw failure(file.errorString());
}

void writeWhole(const QString& path, const QByteArray& bytes) {
    writeWhole(path, [&](QFileDevice& file) { file.write(bytes); });
}

QString identityOf(const QString& path) {
    const QFileInfo info(path);
    std::error_code unreachable;
    const std::filesystem::path absolute = std::filesystem::current_path() / info.filesystemFilePath();
    const std::filesystem::path resolved = std::filesystem::weakly_canonical(absolute, unreachable);
    return QFileInfo(unreachable ? absolute : resolved).filePath();
}

std::size_t revisionOf(const QString& path) {
    const QFileInfo info(path);
    return qHashMulti(0, info.size(), info.lastModified().toMSecsSinceEpoch(),
                      info.metadataChangeTime().toMSecsSinceEpoch());
}

bool isTaken(const QString& path) {
    const QFileInfo info(path);
    return info.exists() || info.isSymLink();
}

} // namespace normscope
