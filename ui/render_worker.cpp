#include "ui/render_worker.h"

#include "core/image/error.h"
#include "core/view/renderer.h"

namespace normscope {

RenderWorker::RenderWorker(PageStore& store)
    : thread_([this, &store](const std::stop_token& closing) { run(store, closing); }) {}

RenderWorker::~RenderWorker() {
    const std::scoped_lock lock(mutex_);
    waiting_.reset();
    abandoned_.request_stop();
    superseded_.request_stop();
}

void RenderWorker::submit(const ViewRequest& request) {
    if (request == last_)
        return;
    const Recipe& recipe = request.focus.recipe;
    // A fit outlasts a change of image, since the next image needs it too.
    const bool stale = &recipe.method() != &last_.focus.recipe.method() ||
                       (recipe.needsFit() ? request.set != last_.set : request.focus.input != last_.focus.input);
    last_ = request;
    const std::scoped_lock lock(mutex_);
    waiting_ = request;
    std::exchange(superseded_, {}).request_stop();
    if (stale)
        std::exchange(abandoned_, {}).request_stop();
    submitted_.notify_one();
}

void RenderWorker::run(PageStore& store, const std::stop_token& closing) {
    Renderer renderer(store,
                      {[this](const QString& activity, int done, int total) { Q_EMIT progress(activity, done, total); },
                       [this](const QString& path, const QString& cause) { Q_EMIT fileFailed(path, cause); },
                       [this](const QString& path, const QString& text) { Q_EMIT fileNoticed(path, text); }});
    std::unique_lock lock(mutex_);
    while (submitted_.wait(lock, closing, [this] { return waiting_.has_value(); })) {
        const ViewRequest request = std::exchange(waiting_, std::nullopt).value_or(ViewRequest());
        const std::stop_token superseded = superseded_.get_token();
        const CancelScope scope(abandoned_.get_token());
        lock.unlock();
        try {
            renderer.render(request, superseded, [&](const Frame& frame) {
                deliver(frame);
                // Only the exact statistics are left. In a drag nobody wants them, and the GUI needs a core to paint.
                if (!frame.settled && std::ranges::none_of(frame.panes, &PaneFrame::draft)) {
                    std::unique_lock pause(mutex_);
                    submitted_.wait_for(pause, superseded, std::chrono::milliseconds(30), [] { return false; });
                }
            });
        } catch (const std::exception& failure) {
            deliver({.request = request,
                     .panes = std::vector(request.panes.size(), PaneFrame{.error = messageOf(failure)}),
                     .settled = true});
        } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): a newer request is waiting.
        }
        lock.lock();
    }
}

void RenderWorker::deliver(const Frame& frame) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(undelivered_, std::make_shared<Frame>(frame)))
        return;
    QMetaObject::invokeMethod(this, [this] {
        std::unique_lock taking(mutex_);
        const FramePtr latest = std::exchange(undelivered_, nullptr);
        taking.unlock();
        Q_EMIT frameReady(latest);
    });
}

} // namespace normscope
