#include "ui/opener.h"

#include "core/engine/recipe_file.h"
#include "core/image/error.h"
#include "core/io/files.h"
#include "core/io/json_file.h"
#include "core/io/scan.h"
#include "core/view/session_file.h"
#include "ui/samples.h"

#include <QBuffer>
#include <QDateTime>
#include <QElapsedTimer>
#include <QImage>
#include <QSettings>
#include <QUrl>

namespace normscope {
namespace {

bool isJson(const QString& path) {
    return path.endsWith(".json", Qt::CaseInsensitive);
}

QStringList localPathsIn(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    return paths;
}

/// Stamps the files with their revisions, and says which are missing.
Workspace loadedSession(const QJsonObject& json, const QDir& folder, QStringList& problems) {
    Workspace workspace = sessionFrom(json, folder, problems);
    std::vector<Input> inputs = *workspace.inputs;
    QStringList missing;
    for (Input& input : inputs) {
        input.revision = revisionOf(input.path);
        if (!QFileInfo::exists(input.path))
            missing << folder.relativeFilePath(input.path);
    }
    if (!missing.isEmpty())
        problems << "missing: " + missing.mid(0, 3).join(", ") +
                        (missing.size() > 3 ? QString(" and %1 more").arg(missing.size() - 3) : "");
    workspace.inputs = std::make_shared<std::vector<Input>>(std::move(inputs));
    return workspace;
}

} // namespace

Opener::Opener(Session& session) : session_(session) {
    connect(&loading_, &BackgroundTask::failed, this,
            [this](const QString& message) { Q_EMIT session_.noticed({message}); });
    // Polling, because a watcher for each of 10,000 files would run into the system's limit.
    connect(&watch_, &QTimer::timeout, this, &Opener::lookForChanges);
    watch_.start(std::chrono::seconds(1));
}

void Opener::open(const QStringList& paths, const QString& layout) {
    QStringList images;
    for (const QString& path : paths) {
        const QString absolute = QFileInfo(path).absoluteFilePath();
        if (isJson(path))
            loadSettings(absolute);
        else
            images << absolute;
    }
    if (images.isEmpty())
        return;
    remember(images[0]);
    loading_.start([=, this](const Observer&) {
        scanInto(images, layout);
        return nullptr;
    });
}

bool Opener::canOpen(const QMimeData& data) {
    return data.hasImage() || !localPathsIn(data).isEmpty();
}

void Opener::open(const QMimeData& data) {
    if (const QStringList paths = localPathsIn(data); !paths.isEmpty())
        return open(paths);
    const auto image = qvariant_cast<QImage>(data.imageData());
    if (image.isNull()) {
        Q_EMIT session_.noticed({"That is neither an image nor a file on this computer."});
        return;
    }
    loading_.start([=, this](const Observer&) {
        const QString path =
            dataPath("pasted/" + QDateTime::currentDateTime().toString("'pasted'-yyyyMMdd-HHmmss-zzz'.png'"));
        QBuffer png;
        image.save(&png, "PNG", 80);
        writeWhole(path, png.data());
        scanInto({path}, {});
        return nullptr;
    });
}

void Opener::openSamples(QStringList (*samples)()) {
    loading_.start([=, this](const Observer&) {
        scanInto(samples(), {});
        return nullptr;
    });
}

void Opener::scanInto(const QStringList& paths, const QString& layout) {
    std::vector<Input> found;
    QElapsedTimer sinceHandOver;
    const auto handOver = [&] {
        loading_.post([this, inputs = std::exchange(found, {}), first = !sinceHandOver.isValid()] {
            session_.addInputs(inputs, first);
        });
        sinceHandOver.start();
    };
    scan(paths, {}, [&](const FoundFile& file) {
        found.push_back({file.path, layout, revisionOf(file.path)});
        if (!sinceHandOver.isValid() || sinceHandOver.hasExpired(200))
            handOver();
    });
    if (!sinceHandOver.isValid())
        throw Error("There are no images in " + paths.join(", "));
    handOver();
}

void Opener::loadSettings(const QString& path) {
    remember(path);
    loading_.start([=, this](const Observer&) -> BackgroundTask::Then {
        const QString name = QFileInfo(path).fileName();
        try {
            if (!isJson(path) || !isSession(readJson(path)))
                return [this, recipe = loadRecipe(path)] { session_.setRecipe(recipe); };
            QStringList problems;
            const Workspace workspace = loadedSession(readJson(path), QFileInfo(path).absoluteDir(), problems);
            return [=, this] {
                session_.restore(workspace);
                if (!problems.isEmpty())
                    Q_EMIT session_.noticed({name + ": " + problems.join("; ")});
            };
        } catch (const Error& failure) {
            throw Error(name + ": " + messageOf(failure));
        }
    });
}

void Opener::lookForChanges() {
    if (watching_.isRunning() || !session_.workspace().currentInput())
        return;
    watching_.start(
        [this, inputs = session_.workspace().inputs, reference = session_.workspace().reference](const Observer&) {
            QHash<QString, std::size_t> changed;
            const auto look = [&](const Input& input) {
                throwIfCancelled();
                if (const std::size_t revision = revisionOf(input.path); revision != input.revision)
                    changed[input.path] = revision;
            };
            std::ranges::for_each(*inputs, look);
            if (reference)
                look(*reference);
            return [this, changed] {
                if (!changed.isEmpty())
                    session_.setRevisions(changed);
            };
        });
}

QStringList Opener::recentPaths() {
    return QSettings().value("recent").toStringList();
}

void Opener::remember(const QString& path) {
    QStringList paths = QStringList{path} + recentPaths();
    paths.removeDuplicates();
    QSettings().setValue("recent", paths.mid(0, 10));
}

} // namespace normscope
