#include "core/io/scan.h"

#include "core/image/parallel.h"
#include "core/io/files.h"
#include "core/io/reader.h"

#include <QDir>
#include <QSet>

#include <filesystem>

namespace normscope {
namespace {

/// Sorts "2" before "10", and the same in every locale so that shards on different machines agree.
QString naturalKey(const QString& name) {
    QString key;
    for (qsizetype i = 0; i < name.size();) {
        qsizetype end = i;
        while (end < name.size() && name[end].isDigit())
            ++end;
        key += end > i ? name.sliced(i, end - i).rightJustified(24, '0') : name[i].toCaseFolded();
        i = std::max(end, i + 1);
    }
    return key + QChar() + name;
}

class Scanner {
public:
    Scanner(const QString& skipped, const std::function<void(const FoundFile&)>& found)
        : skipped_(skipped.isEmpty() ? skipped : identityOf(skipped)), found_(found) {}

    void addNamed(const QString& path) {
        const QFileInfo info(path);
        if (info.isDir())
            addFolder(path, 0);
        else
            addFile({path, 0}, identityOf(info.path()) + '/' + info.fileName());
    }

private:
    void addFile(const FoundFile& file, const QString& identity) {
        throwIfCancelled();
        if (isNew(identity))
            found_(file);
    }

    bool isNew(const QString& identity) {
        const qsizetype before = seen_.size();
        seen_.insert(identity);
        return seen_.size() > before;
    }

    void addFolder(const QString& path, int depth) {
        const QString identity = identityOf(path);
        if ((depth > 0 && identity == skipped_) || !isNew(identity))
            return;
        const QDir folder(path);
        // Unlike QDir, this tells an unreadable folder from an empty one, and lists names that are not valid text.
        std::error_code failure;
        std::map<QString, std::pair<QString, bool>> entries;
        for (const auto& entry : std::filesystem::directory_iterator(folder.filesystemPath(), failure)) {
            const QString name = QFile::decodeName(entry.path().filename().string().c_str());
            std::error_code brokenLink;
            if (!name.startsWith('.'))
                entries[naturalKey(name)] = {name, entry.is_directory(brokenLink)};
        }
        if (failure)
            found_({path, 0});
        for (const auto& [key, entry] : entries) {
            const auto& [name, isFolder] = entry;
            if (isFolder)
                addFolder(folder.filePath(name), depth + 1);
            else if (imageExtensions().contains(QFileInfo(name).suffix(), Qt::CaseInsensitive))
                addFile({folder.filePath(name), depth}, identity + '/' + name);
        }
    }

    QString skipped_;
    const std::function<void(const FoundFile&)>& found_;
    QSet<QString> seen_;
};

} // namespace

void scan(const QStringList& paths, const QString& skipped, const std::function<void(const FoundFile&)>& found) {
    Scanner scanner(skipped, found);
    for (const QString& path : paths)
        scanner.addNamed(path);
}

} // namespace normscope
