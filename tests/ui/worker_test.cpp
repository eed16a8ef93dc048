#include "core/view/renderer.h"
#include "core/view/workspace.h"
#include "tests/support/window.h"
#include "ui/render_worker.h"

#include <QSignalSpy>

#include <future>

using namespace normscope;
using namespace normscope::testing;

/// What runs off the GUI thread. The `tsan` preset runs these.
class WorkerTest : public GuiTest {
    Q_OBJECT
    Folder folder_;
    InputSet inputs_ = std::make_shared<std::vector<Input>>(
        std::vector<Input>{{folder_.save("a.npy", noise({400, 300, 3}))},
                           {folder_.save("b.npy", noise({400, 300, 3}, SampleType::U8, 2))}});

    ViewRequest request(const QString& recipe, int current = 0, const View& view = {.histograms = true}) const {
        ViewRequest made =
            requestFor({.inputs = inputs_, .current = current, .recipe = recipeOf(recipe), .view = view});
        made.paneSize = {200, 200};
        return made;
    }

private Q_SLOTS:
    void theLastFrameIsOfTheLastRequest() {
        PageStore store(1 << 20);
        RenderWorker worker(store);
        FramePtr last;
        connect(&worker, &RenderWorker::frameReady, this, [&](const FramePtr& frame) { last = frame; });
        for (int turn = 0; turn < 60; ++turn) {
            worker.submit(
                request(QStringList{"lrn region=within", "lcn", "whiten", "zca patch=3", "lcn radius=40"}[turn % 5],
                        turn / 7 % 2));
            QTest::qWait(turn % 3);
        }
        const ViewRequest wanted = request("lcn radius=9");
        worker.submit(wanted);
        waitUntil([&] { return last && last->settled && last->request == wanted; });
        QVERIFY(*last->panes[1].maps[0].pixels == *Renderer(store, {}).render(wanted).panes[1].maps[0].pixels);
    }

    void framesKeepComingDuringASteadyDrag() {
        PageStore store(1 << 20);
        RenderWorker worker(store);
        QSignalSpy frames(&worker, &RenderWorker::frameReady);
        int move = 0;
        waitUntil([&] {
            worker.submit(request(QString("lcn radius=%1").arg(++move % 50 + 30)));
            return frames.size() >= 5;
        });
        QCOMPARE(frames.last()[0].value<FramePtr>()->panes[1].error, "");
    }

    void nothingArrivesAfterTheWorkerHasGone() {
        PageStore store(0);
        int frames = 0;
        for (int turn = 0; turn < 20; ++turn) {
            RenderWorker worker(store);
            connect(&worker, &RenderWorker::frameReady, this, [&] { ++frames; });
            worker.submit(request("whiten"));
            QThread::usleep(300UL * turn);
        }
        QTest::qWait(10);
        QCOMPARE(frames, 0);
    }

    void anExportRunsBesideTheFrames() {
        PageStore store(1 << 19); // Holds one of the two images.
        RenderWorker worker(store);
        auto exporting = std::async(std::launch::async, [&] {
            runBatch({{{inputs_->at(0), 0, folder_ / "0.tif"}, {inputs_->at(1), 0, folder_ / "1.tif"}},
                      fitted(Recipe("whiten"), *inputs_, MixedSizes::Refuse, store, {}),
                      &formatNamed("tiff")},
                     {});
        });
        for (int turn = 0; exporting.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready; ++turn)
            worker.submit(request("lcn", turn / 4 % 2));
        const Image first = imageIn(inputs_->at(0).path);
        VERIFY_CLOSE(imageIn(folder_ / "0.tif"), reference::whiten(first, {first, imageIn(inputs_->at(1).path)}), 1e-4);
    }

    void aSweepFillsInAsItGoes() {
        PageStore store(1 << 20);
        std::vector<std::ptrdiff_t> drafts;
        Renderer(store, {}).render(
            request("lrn", 0, {.comparison = Comparison::Sweep, .sweep = {{"k", {"1", "2", "3", "4"}}}}), {},
            [&](const Frame& frame) { drafts.push_back(std::ranges::count_if(frame.panes, &PaneFrame::draft)); });
        QCOMPARE(drafts, (std::vector<std::ptrdiff_t>{2, 1, 0}));
    }

    void onlyALongStackShowsADraft() {
        for (const int pages : {1, 3, 64}) {
            const QString path = folder_.save(QString("%1.npy").arg(pages), std::vector(pages, noise({20, 10, 3})));
            ViewRequest asked = requestFor({.inputs = std::make_shared<std::vector<Input>>(1, Input{path}),
                                            .recipe = recipeOf("lcn range=percentile")});
            asked.paneSize = {20, 20};
            PageStore store(1 << 20);
            std::vector<bool> drafts;
            Renderer(store, {}).render(asked, {}, [&](const Frame& frame) { drafts.push_back(frame.panes[1].draft); });
            QCOMPARE(drafts.front(), pages == 64);
            QVERIFY(!drafts.back());
        }
    }

    void unchangedPanesAreNotRedrawn() {
        PageStore store(1 << 20);
        Renderer renderer(store, {});
        ViewRequest wanted = request("lcn");
        const Frame first = renderer.render(wanted);
        wanted.hover = {0.5, 0.5};
        QCOMPARE(renderer.render(wanted).panes[1].maps[0].pixels, first.panes[1].maps[0].pixels);
        QCOMPARE(renderer.render(request("lcn radius=2")).panes[0].maps[0].pixels, first.panes[0].maps[0].pixels);
    }

    void tasksRunInOrderAndCancelledOnesStaySilent() {
        BackgroundTask task;
        QStringList heard;
        connect(&task, &BackgroundTask::failed, this, [&](const QString& message) { heard << message; });
        const auto saying = [&](const QString& word) {
            return [&heard, word](const Observer&) { return [&heard, word] { heard << word; }; };
        };
        task.start(saying("cancelled"));
        task.cancel();
        task.start(saying("first"));
        task.start([](const Observer&) -> BackgroundTask::Then { throw std::bad_alloc(); });
        waitUntil([&] { return !task.isRunning(); });
        QCOMPARE(heard, (QStringList{"first", "there is not enough memory"}));
    }
};

QTEST_MAIN(WorkerTest)
#include "worker_test.moc"
