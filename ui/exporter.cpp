#include "ui/exporter.h"

#include "core/engine/fit.h"
#include "core/engine/recipe_file.h"
#include "core/image/error.h"
#include "core/io/files.h"
#include "core/view/session_file.h"
#include "ui/opener.h"
#include "ui/view/figure.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMessageBox>
#include <QPushButton>

namespace normscope {
namespace {

QSet<QString> identitiesOf(const Workspace& workspace) {
    QSet<QString> identities;
    for (const Input& input : *workspace.inputs)
        identities.insert(identityOf(input.path));
    if (workspace.reference)
        identities.insert(identityOf(workspace.reference->path));
    return identities;
}

/// Mirrors the folders below the deepest one that holds all the inputs.
void mirrorFolders(std::vector<Job>& jobs) {
    const auto foldersOf = [](const Job& job) {
        return QFileInfo(job.input.path).absolutePath().split('/', Qt::SkipEmptyParts);
    };
    QStringList common = foldersOf(jobs[0]);
    for (const Job& job : jobs) {
        const QStringList folders = foldersOf(job);
        common.resize(std::ranges::mismatch(std::as_const(common), folders).in2 - folders.begin());
    }
    // Files gathered from all over have nothing worth mirroring.
    const bool related =
        std::ranges::all_of(jobs, [&](const Job& job) { return foldersOf(job).size() - common.size() <= 3; });
    for (Job& job : jobs)
        job.depth = related ? static_cast<int>(foldersOf(job).size() - common.size()) : 0;
}

} // namespace

Exporter::Exporter(Session& session, QWidget* window) : session_(session), window_(window) {
    connect(&task_, &BackgroundTask::failed, this,
            [this](const QString& message) { Q_EMIT session_.noticed({message}); });
}

void Exporter::exportCurrent(const QString& path, const Format& format) {
    if (const Input* input = session_.workspace().currentInput())
        exportJobs({{*input, 0, path}}, format, {});
}

void Exporter::exportAll(const QString& folder, const Format& format) {
    std::vector<Job> jobs;
    for (const Input& input : *session_.workspace().inputs)
        jobs.push_back({input});
    if (!jobs.empty())
        exportJobs(std::move(jobs), format, folder);
}

void Exporter::exportJobs(std::vector<Job> jobs, const Format& format, const QString& folder) {
    task_.start([this, planned = Batch{std::move(jobs), session_.recipeAsFitted(), &format},
                 workspace = session_.workspace(), folder](const Observer&) {
        Batch batch = planned;
        batch.inputs = identitiesOf(workspace);
        if (!folder.isEmpty()) {
            mirrorFolders(batch.jobs);
            nameOutputs(batch.jobs, folder, *batch.format);
        }
        return
            [this, batch, set = workspace.inputs, existing = existingOutputs(batch)] { confirm(batch, set, existing); };
    });
}

void Exporter::confirm(Batch batch, const InputSet& set, const QStringList& existing) {
    if (existing.isEmpty())
        return run(batch, set);
    const QString name = QFileInfo(existing[0]).fileName();
    auto* question = new QMessageBox(QMessageBox::Question, "Replace files?", {}, QMessageBox::Cancel, window_);
    question->setTextFormat(Qt::PlainText);
    question->setText(existing.size() == 1
                          ? name + " exists already."
                          : QString("%1 and %2 more exist already.").arg(name, QString::number(existing.size() - 1)));
    const auto offer = [&](const QString& text, QMessageBox::ButtonRole role, Existing choice) {
        batch.existing = choice;
        connect(question->addButton(text, role), &QPushButton::clicked, this, [this, batch, set] { run(batch, set); });
    };
    offer("Replace", QMessageBox::DestructiveRole, Existing::Overwrite);
    if (batch.jobs.size() > 1)
        offer("Keep those, write the rest", QMessageBox::AcceptRole, Existing::Skip);
    question->setDefaultButton(QMessageBox::Cancel);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->open();
}

void Exporter::run(const Batch& batch, const InputSet& set) {
    Q_EMIT batchStarted();
    task_.start([this, batch, set](const Observer& observer) {
        Batch ready = batch;
        ready.recipe = fitted(batch.recipe, *set, MixedSizes::ResizeToCommonest, session_.store(), observer);
        QStringList failures;
        runBatch(ready, {observer.progress, [&](const QString& path, const QString& cause) {
                             failures << QFileInfo(path).fileName() + ": " + cause;
                             observer.failure(path, cause);
                         }});
        const qsizetype total = std::ssize(batch.jobs);
        const QString text = total > 1 ? QString("Exported %1 of %2 images. ").arg(total - failures.size()).arg(total)
                             : failures.empty() ? "Exported " + batch.jobs[0].output
                                                : "Not exported. ";
        return [this,
                text = text + failures.value(0) + (failures.size() > 1 ? " (the rest are marked in the list)" : "")] {
            Q_EMIT session_.noticed({text});
        };
    });
}

void Exporter::save(const QString& path, const std::function<void(const Observer&)>& write) {
    task_.start([=, this, workspace = session_.workspace()](const Observer& observer) {
        if (identitiesOf(workspace).contains(identityOf(path)))
            throw Error(path + " is an input, and an input is never replaced");
        write(observer);
        return [=, this] { Q_EMIT session_.noticed({"Saved " + path}); };
    });
}

void Exporter::saveRecipe(const QString& path) {
    save(path, [this, path, recipe = session_.recipeAsFitted(),
                set = session_.workspace().inputs](const Observer& observer) {
        normscope::saveRecipe(
            set->empty() ? recipe : fitted(recipe, *set, MixedSizes::ResizeToCommonest, session_.store(), observer),
            path);
    });
}

void Exporter::saveSession(const QString& path) {
    Opener::remember(path);
    save(path, [path, workspace = session_.workspace()](const Observer&) { normscope::saveSession(workspace, path); });
}

void Exporter::saveFigure(const QString& path) {
    save(path, [this, path, workspace = session_.workspace()](const Observer& observer) {
        Figure(workspace, session_.store(), observer).save(path);
    });
}

void Exporter::copyFigure() {
    task_.start([this, workspace = session_.workspace()](const Observer& observer) {
        return [this, image = Figure(workspace, session_.store(), observer).image()] {
            QGuiApplication::clipboard()->setImage(image);
            Q_EMIT session_.noticed({"The figure is on the clipboard."});
        };
    });
}

} // namespace normscope
