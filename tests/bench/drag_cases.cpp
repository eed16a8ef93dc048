#include "core/image/error.h"
#include "core/image/mat.h"
#include "core/io/files.h"
#include "core/io/npy_header.h"
#include "core/kernels/samples.h"
#include "core/view/renderer.h"
#include "tests/bench/bench.h"
#include "ui/main_window.h"
#include "ui/view/canvas.h"

#include <QElapsedTimer>
#include <QEventLoop>
#include <QSlider>
#include <QTemporaryDir>

namespace normscope::bench {
namespace {

/// Until the canvas has painted a frame for which `isWanted` holds.
void waitForPaint(MainWindow& window, const std::function<bool(const Frame&)>& isWanted) {
    QEventLoop loop;
    QObject::connect(&window.canvas(), &Canvas::painted, &loop, [&] {
        if (isWanted(*window.session().frame()))
            loop.quit();
    });
    QTimer::singleShot(std::chrono::seconds(60), &loop, [&] { loop.exit(1); });
    if (loop.exec() != 0)
        throw Error("no frame came");
}

Timing drag(const QString& method, const QString& key, const View& view) {
    const Shape shape = photoShapes()[1].shape;
    const Image photo = photograph(shape, SampleType::U8);
    const QTemporaryDir folder;
    writeWhole(folder.filePath("photo.npy"), [&](QFileDevice& file) {
        writeAll(file, npyHeaderBytes({'u', 1}, {3, shape.height, shape.width}));
        writeAll(file, {photo.plane<char>(), shape.samples()});
    });

    OpenCvLcn peer;
    Image out;
    const Work peerWork = [&] { peer(photo, 4, out); };
    const double peerBefore = bestTime(peerWork);

    MainWindow window;
    Session& session = window.session();
    window.resize(1920, 1080);
    window.show();
    session.restore({.inputs = std::make_shared<std::vector<Input>>(
                         1, Input{folder.filePath("photo.npy"), {}, revisionOf(folder.filePath("photo.npy"))}),
                     .recipe = Recipe(method),
                     .view = view});
    waitForPaint(window, [&](const Frame&) { return session.isSettled(); });

    auto* slider = window.findChild<QWidget*>(key)->findChild<QSlider*>();
    const int middle = slider->value();
    // The renderer keeps the last two results, so a shorter round would time frames that need no work.
    constexpr std::array steps{1, -1, 0};
    std::vector<double> times(45);
    for (std::size_t move = 0; move < times.size(); ++move) {
        QElapsedTimer timer;
        timer.start();
        slider->setValue(middle + steps[move % steps.size()]);
        waitForPaint(window, [&](const Frame& frame) {
            return frame.request.focus.recipe == session.recipe() && !frame.panes[1].draft;
        });
        times[move] = static_cast<double>(timer.nsecsElapsed()) / 1e6;
    }
    const FramePtr last = session.frame();
    if (*Renderer(session.store(), {}).render(last->request).panes[1].maps.at(0).pixels !=
        *last->panes[1].maps.at(0).pixels)
        throw Error("the last frame differs from a fresh render");

    std::ranges::sort(times);
    if (times.front() < times[times.size() / 2] / 4)
        throw Error("some frames came from a cache");
    return {times[times.size() / 2], "opencv-lcn", std::min(peerBefore, bestTime(peerWork))};
}

} // namespace

void addDragCases(Cases& cases) {
    const std::vector<std::pair<QString, View>> views{
        {"fit", {}}, {"100", {.camera = {1}}}, {"fit-inspecting", {.histograms = true, .pin = QPointF(0.5, 0.5)}}};
    for (const auto& slider : {std::pair<QString, QString>{"lrn", "alpha"}, {"lcn", "radius"}})
        for (const auto& view : views)
            cases.push_back({"drag-" + slider.first + '-' + view.first,
                             [=] { return drag(slider.first, slider.second, view.second); }});
}

} // namespace normscope::bench
