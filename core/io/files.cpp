#include "core/io/files.h"

#include "core/image/error.h"
#include "core/image/parallel.h"

#include <QDateTime>
#include <QDir>
#include <QSaveFile>

#include <filesystem>

namespace normscope {

namespace {

Error cannotWrite(const QString& path, const QString& cause) {
    return Error(QString("cannot write %1: %2").arg(path, cause));
}

} // namespace

std::unique_ptr<QFile> openForReading(const QString& path) {
    const QFileInfo info(path);
    if (!info.exists() && path.contains(QChar::ReplacementCharacter))
        throw Error("its name is not valid UTF-8; rename it");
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

    const QFileInfo info(path);
    if (info.exists() && !info.isFile())
        throw cannotWrite(path, "it is not a regular file");
    if (!QDir().mkpath(info.absolutePath()))
        throw cannotWrite(path, "its folder cannot be made");
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        throw cannotWrite(path, file.errorString());
    write(file);
    throwIfCancelled();
    if (!file.commit())
        throw cannotWrite(path, file.errorString());
}

void writeWhole(const QString& path, const QByteArray& bytes) {
    writeWhole(path, [&](QFileDevice& file) { writeAll(file, bytes); });
}

void writeAll(QFileDevice& file, QByteArrayView bytes) {
    while (!bytes.isEmpty()) { // After a short write, the next one tells the cause.
        const qint64 written = file.write(bytes.data(), bytes.size());
        if (written <= 0)
            throw cannotWrite(file.fileName(), file.errorString());
        bytes = bytes.sliced(written);
    }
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
