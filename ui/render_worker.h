#pragma once

#include "core/engine/page_store.h"
#include "core/view/frame.h"

#include <QObject>

#include <condition_variable>
#include <thread>

namespace normscope {

using FramePtr = std::shared_ptr<const Frame>;

/// Renders on a thread of its own. Only the latest request waits, and only the latest frame, so nothing queues up.
class RenderWorker : public QObject {
    Q_OBJECT
public:
    explicit RenderWorker(PageStore& store);
    ~RenderWorker() override;

    /// The frame in progress is allowed to finish, or a steady drag would show nothing,
    /// unless it is of another image, set or method.
    void submit(const ViewRequest& request);

Q_SIGNALS:
    void frameReady(const normscope::FramePtr& frame);
    void progress(const QString& activity, int done, int total);
    void fileFailed(const QString& path, const QString& cause);
    void fileNoticed(const QString& path, const QString& text);

private:
    void run(PageStore& store, const std::stop_token& closing);
    void deliver(const Frame& frame);

    std::mutex mutex_;
    std::condition_variable_any submitted_;
    std::optional<ViewRequest> waiting_;
    FramePtr undelivered_;
    ViewRequest last_;
    std::stop_source abandoned_;
    std::stop_source superseded_;
    std::jthread thread_;
};

} // namespace normscope
