#pragma once

#include <QFile>

#include <functional>
#include <memory>

namespace normscope {

/// Throws an Error with the cause.
std::unique_ptr<QFile> openForReading(const QString& path);

/// Makes the file, and its folder, from what `write` writes: whole, or not at all.
/// Throws an Error that names the file if it cannot be written.
void writeWhole(const QString& path, const std::function<void(QFileDevice&)>& write);
void writeWhole(const QString& path, const QByteArray& bytes);

/// Throws an Error that names the file unless every byte is taken. QSaveFile would commit a short write.
void writeAll(QFileDevice& file, QByteArrayView bytes);

/// The same text for all ways to name one file, whether or not it exists yet.
QString identityOf(const QString& path);

/// Changes whenever the file does.
std::size_t revisionOf(const QString& path);

/// Also true for a broken link, which a write would go through.
bool isTaken(const QString& path);

} // namespace normscope
