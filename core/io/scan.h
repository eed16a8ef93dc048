#pragma once

#include <QStringList>

#include <functional>

namespace normscope {

struct FoundFile {
    QString path;
    int depth = 0; ///< How many subfolders lie between it and the folder that was named.
};

/// Reports each named file, and the images under each named folder in natural order, once each.
/// Hidden files and the `skipped` folder are passed over. A folder that cannot be listed is reported like a file.
void scan(const QStringList& paths, const QString& skipped, const std::function<void(const FoundFile&)>& found);

} // namespace normscope
