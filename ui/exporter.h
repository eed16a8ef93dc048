#pragma once

#include "core/engine/batch.h"
#include "ui/background_task.h"
#include "ui/session.h"

#include <QWidget>

namespace normscope {

/// Writes whatever leaves the window, in the background, with the settings of the moment at which it was asked.
class Exporter : public QObject {
    Q_OBJECT
public:
    /// Questions are asked over `window`.
    Exporter(Session& session, QWidget* window);

    BackgroundTask& task() { return task_; }

    void exportCurrent(const QString& path, const Format& format);
    void exportAll(const QString& folder, const Format& format);
    /// These replace the file: the dialog that chose it has asked.
    void saveRecipe(const QString& path);
    void saveSession(const QString& path);
    void saveFigure(const QString& path);
    void copyFigure();

Q_SIGNALS:
    void batchStarted();

private:
    /// Plans the batch, asks once if it would replace files, and runs it.
    void exportJobs(std::vector<Job> jobs, const Format& format, const QString& folder);
    void confirm(Batch batch, const InputSet& set, const QStringList& existing);
    void run(const Batch& batch, const InputSet& set);
    void save(const QString& path, const std::function<void(const Observer&)>& write);

    Session& session_;
    QWidget* window_;
    BackgroundTask task_;
};

} // namespace normscope
