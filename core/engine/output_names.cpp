#include "core/engine/output_names.h"

#include <QDir>
#include <QHash>
#include <QRegularExpression>
#include <QSet>

namespace normscope {
namespace {

/// Without the new extension. Level 0 is the stem, 1 keeps the input's extension, and each further adds a folder.
QString nameAt(const Job& job, int level) {
    const QFileInfo file(job.input.path);
    QStringList parts = QDir::cleanPath(file.absolutePath()).split('/', Qt::SkipEmptyParts);
    const qsizetype wanted = job.depth + std::max(level - 1, 0);

    parts = parts.last(std::min(wanted, parts.size()));
    parts << (level == 0 && !file.completeBaseName().isEmpty() ? file.completeBaseName() : file.fileName());
    return parts.join('/');
}

bool isStack(const Input& input) {
    try {
        return openReader(input)->info().pages > 1;
    } catch (const std::exception&) {
        return false; // It will fail again, and be reported, when its turn comes.
    }
}

} // namespace

void nameOutputs(std::vector<Job>& jobs, const QString& folder, const Format& format) {
    static const QRegularExpression pageNumber(R"(-\d+$)");
    std::vector<int> levels(jobs.size());
    std::vector<int> twins(jobs.size()); // Tells apart paths that no folder can, because they differ only in case.
    QHash<QString, int> paths;
    for (std::size_t i = 0; i < jobs.size(); ++i)
        twins[i] = paths[QDir::cleanPath(QFileInfo(jobs[i].input.path).absoluteFilePath()).toCaseFolded()]++;
    for (bool settled = false; !settled;) {
        QHash<QString, int> uses;
        QSet<QString> likePages;
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            jobs[i].output = nameAt(jobs[i], levels[i]) + (twins[i] > 0 ? QString("~%1").arg(twins[i]) : "");
            QString name = jobs[i].output.toCaseFolded();
            ++uses[name];
            if (format.isPicture() && name.contains(pageNumber))
                likePages.insert(name.remove(pageNumber));
        }
        settled = true;
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            const QString name = jobs[i].output.toCaseFolded();
            if (uses[name] > 1 || (likePages.contains(name) && isStack(jobs[i].input))) {
                if (++levels[i] > jobs[i].input.path.size() + QDir::currentPath().size()) // No folder is left to add.
                    twins[i] += static_cast<int>(i) + 1;
                settled = false;
            }
        }
    }
    for (Job& job : jobs)
        job.output = QDir(folder).filePath(job.output + '.' + format.extensions[0]);
}

QStringList filesOf(const QString& output, const Format& format, int pages) {
    if (pages == 1 || !format.isPicture())
        return {output};
    const qsizetype dot = output.lastIndexOf('.');
    QStringList files;
    for (int page = 1; page <= pages; ++page)
        files << output.first(dot) + '-' + QString::number(page).rightJustified(QString::number(pages).size(), '0') +
                     output.sliced(dot);
    return files;
}

} // namespace normscope
