#pragma once

#include "core/engine/observer.h"

#include <QObject>
#include <QThreadPool>

#include <stop_token>

namespace normscope {

/// Runs pieces of work off the GUI thread, one after another. Its signals arrive on the GUI thread.
class BackgroundTask : public QObject {
    Q_OBJECT
public:
    /// What to do with a result, back on the GUI thread.
    using Then = std::function<void()>;

    explicit BackgroundTask(QObject* parent = nullptr);
    /// Cancels, and waits.
    ~BackgroundTask() override;

    void start(const std::function<Then(const Observer&)>& work);
    /// Of all the work so far, nothing more is heard.
    void cancel();
    bool isRunning() const { return pending_ > 0; }

    /// For work that has results along the way. Call it from that work.
    void post(const Then& then);

Q_SIGNALS:
    void runningChanged(bool running);
    void progress(const QString& activity, int done, int total);
    void fileFailed(const QString& path, const QString& cause);
    void failed(const QString& message);

private:
    QThreadPool thread_;
    std::stop_source stop_;
    int pending_ = 0;
};

} // namespace normscope
