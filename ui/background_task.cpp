#include "ui/background_task.h"

#include "core/image/error.h"
#include "core/image/parallel.h"

namespace normscope {

BackgroundTask::BackgroundTask(QObject* parent) : QObject(parent) {
    thread_.setMaxThreadCount(1);
}

BackgroundTask::~BackgroundTask() {
    cancel();
    thread_.waitForDone();
}

void BackgroundTask::start(const std::function<Then(const Observer&)>& work) {
    if (pending_++ == 0)
        Q_EMIT runningChanged(true);
    thread_.start([this, work, token = stop_.get_token()] {
        const CancelScope scope(token);
        const Observer observer{
            [this](const QString& activity, int done, int total) {
                post([=, this] { Q_EMIT progress(activity, done, total); });
            },
            [this](const QString& path, const QString& cause) { post([=, this] { Q_EMIT fileFailed(path, cause); }); }};
        try {
            throwIfCancelled();
            if (const Then then = work(observer))
                post(then);
        } catch (const std::exception& failure) {
            post([this, message = messageOf(failure)] { Q_EMIT failed(message); });
        } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): whoever cancelled knows.
        }
        QMetaObject::invokeMethod(this, [this] {
            if (--pending_ == 0)
                Q_EMIT runningChanged(false);
        });
    });
}

void BackgroundTask::cancel() {
    std::exchange(stop_, {}).request_stop();
}

void BackgroundTask::post(const Then& then) {
    QMetaObject::invokeMethod(this, [then, token = CancelScope::current()] {
        if (!token.stop_requested())
            then();
    });
}

} // namespace normscope
