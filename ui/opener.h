#pragma once

#include "ui/background_task.h"
#include "ui/session.h"

#include <QMimeData>
#include <QTimer>

namespace normscope {

/// Brings images, folders, recipes and sessions into the session, and follows the files on disk.
class Opener : public QObject {
    Q_OBJECT
public:
    explicit Opener(Session& session);

    /// A `.json` file is a recipe or a session; all else is images, or folders of them.
    void open(const QStringList& paths, const QString& layout = {});
    /// What was dropped or pasted.
    void open(const QMimeData& data);
    static bool canOpen(const QMimeData& data);

    void openSamples(QStringList (*samples)());
    /// From a recipe, a session, or an image that we exported.
    void loadSettings(const QString& path);

    bool isBusy() const { return loading_.isRunning(); }
    static QStringList recentPaths();
    static void remember(const QString& path);

private:
    /// Runs in the background, and hands over what it finds as it goes.
    void scanInto(const QStringList& paths, const QString& layout);
    void lookForChanges();

    Session& session_;
    QTimer watch_;
    BackgroundTask watching_;
    BackgroundTask loading_;
};

} // namespace normscope
