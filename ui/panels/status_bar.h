#pragma once

#include "ui/background_task.h"
#include "ui/view/canvas.h"

#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>
#include <QToolButton>

namespace normscope {

/// The values under the cursor, work in progress, and the facts of the frame.
class StatusBar : public QStatusBar {
    Q_OBJECT
public:
    StatusBar(Session& session, const Canvas& canvas, BackgroundTask& exporting);

private:
    void showFrame();
    void showProgress(const QString& activity, int done, int total);

    Session& session_;
    const Canvas& canvas_;
    BackgroundTask& exporting_;
    QLabel* values_;
    QLabel* facts_;
    QProgressBar* progress_;
    QToolButton* cancel_;
    QString renderTime_;
};

} // namespace normscope
