#include "core/view/renderer.h"
#include "tests/support/window.h"

#include <QSignalSpy>
#include <QtWidgets>

using namespace normscope;
using namespace normscope::testing;

/// The main job: drop, drag, look and export.
class WindowTest : public GuiTest {
    Q_OBJECT
    Folder folder_;
    Image small_ = noise({200, 150, 3});
    Image large_ = noise({1500, 1100, 3});
    QString smallPath_ = folder_.save("small.png", small_);
    QString largePath_ = folder_.save("large.npy", large_);

private Q_SLOTS:
    void theFirstScreenOffersSamples() {
        Window window;
        VERIFY_MENTIONS(window.labels(), "Drop images");
        window.trigger("Sample photographs");
        window.trigger("Test patterns");
        window.choose("method", "Whitening");
        QCOMPARE(window.result().error, "");
        VERIFY_MENTIONS(window.labels(), "open set of 9");
    }

    void filesAndImageDataCanBeDroppedOrPasted() {
        Window window;
        window.drop({smallPath_});
        QCOMPARE(window.result().shape, small_.shape());
        QMimeData data;
        data.setImageData(QImage(smallPath_).copy(0, 0, 30, 20));
        window.drop(data);
        QCOMPARE(window.result().size(), QSize(30, 20));
        QGuiApplication::clipboard()->setImage(QImage(smallPath_).copy(0, 0, 7, 9));
        window.trigger("Paste image");
        QCOMPARE(window.result().size(), QSize(7, 9));
        QCOMPARE(window.session().workspace().inputs->size(), 3);
    }

    void eachSliderChangesThePicture() {
        for (const QString key : {"alpha", "beta", "k", "size", "radius"}) {
            Window window({smallPath_}, key == "radius" ? "lcn" : "lrn");
            const QImage original = window.picture(0);
            const QImage result = window.picture(1);
            window.control<QSlider>(key).triggerAction(QSlider::SliderPageStepAdd);
            QVERIFY2(window.picture(1) != result, qPrintable(key));
            QCOMPARE(window.picture(0), original);
        }
    }

    void fieldsTakeWhatPeopleType() {
        QLocale::setDefault(QLocale::German);
        const auto restore = qScopeGuard([] { QLocale::setDefault(QLocale::c()); });
        Window window({smallPath_});
        const std::map<QString, double> numbers{{"0,6", 0.6}, {"0.7", 0.7}, {"1e-4", 1e-4}, {"7", 7}};
        for (const auto& [text, number] : numbers) {
            window.type("beta", text);
            QCOMPARE(window.session().recipe().values().number("beta"), number);
        }
        window.type("beta", "-1");
        VERIFY_MENTIONS(window.labels("beta"), "must be a number ≥ 0");
        QTest::mouseDClick(&window.control<QSlider>("beta"), Qt::LeftButton);
        QCOMPARE(window.control<QLineEdit>("beta").text(), "0.75");
        window.choose("method", "LCN");
        QCOMPARE(window.control<QLineEdit>("radius").text(), "4 (9 × 9)");
    }

    void aBurstOfMovesEndsOnTheLastValue() {
        Window window({largePath_}, "lcn");
        QSignalSpy frames(&window.session(), &Session::frameChanged);
        for (int move = 0; move < 200; ++move)
            window.control<QSlider>("radius").setValue(move % 12);
        const Frame& frame = window.settled();
        QVERIFY(frame.request.focus.recipe == recipeOf("lcn radius=8"));
        QVERIFY(*frame.panes[1].maps[0].pixels ==
                *Renderer(window.session().store(), {}).render(frame.request).panes[1].maps[0].pixels);
        QCOMPARE_LE(frames.size(), 3);
    }

    void closingDuringWorkLeavesOnlyWholeFiles() {
        for (int wait = 0; wait < 40; wait += 8) {
            const Folder out;
            {
                Window window({largePath_}, "lcn");
                window.exporter().exportCurrent(out / "y.npy", formatNamed("npy"));
                window.type("radius", "100");
                QTest::qWait(wait);
                QVERIFY(window.close());
            }
            for (const QString& name : out.files())
                QCOMPARE(imageIn(out / name).shape(), large_.shape());
        }
    }

    void actualPixelsAreTheExportWhichIsTheCommandLines() {
        for (const QString flags : {"lrn --range minmax", "lcn --range percentile", "clahe --range 20:200"}) {
            const Folder out;
            Window window({smallPath_}, QString(flags).replace("--range ", "range="));
            window.trigger("Actual pixels");
            window.trigger("Export this image…");
            window.answer(out / "window.png");
            VERIFY_CLOSE(levelsOf(window.picture(1)), (window.settled(), imageIn(out / "window.png")));
            QCOMPARE(out.shell("normscope apply " + smallPath_ + " -o shell.png --method " + flags).status, 0);
            QCOMPARE(bytesOf(out / "window.png"), bytesOf(out / "shell.png"));
        }
    }

    void aReducedViewIsTheExportAveraged() {
        for (const QString text : {"lrn", "lcn range=-1:1"}) {
            const Folder out;
            Window window({largePath_}, text);
            window.exporter().exportCurrent(out / "y.png", formatNamed("png"));
            const QImage shown = window.picture(1);
            QCOMPARE_LT(shown.width(), 750);
            VERIFY_CLOSE(levelsOf(shown), reference::areaAverage(imageIn(out / "y.png"), shown.width(), shown.height()),
                         1);
        }
    }

    void panningIsLinkedAndKeepsTheStatistics() {
        Window window({largePath_}, "lcn");
        const Range whole = window.result().range;
        window.trigger("Actual pixels");
        const QImage before = window.picture(1);
        const QPoint start = window.pointOf(0, {750, 550});
        QTest::mousePress(&window.canvas(), Qt::LeftButton, {}, start);
        QTest::mouseMove(&window.canvas(), start + QPoint(40, 30));
        QTest::mouseRelease(&window.canvas(), Qt::LeftButton, {}, start + QPoint(40, 30));
        QCOMPARE(window.picture(1).copy(40, 30, 200, 200), before.copy(0, 0, 200, 200));
        QCOMPARE(window.result().covered, window.settled().panes[0].covered);
        QVERIFY(window.result().range == whole);
    }

    void bothValuesShowUnderTheCursor() {
        Window window({folder_.save("flat.npy", imageOf({9, 7, 1}, {100}))}, "lrn alpha=3e-4 beta=1");
        QTest::mouseMove(&window.canvas(), window.pointOf(1, {6, 2}));
        window.settled();
        QCOMPARE(window.find<QLabel>("values").text().simplified(), "(6, 2) 100 → 50");
    }

    void whiteningFollowsTheOpenImages() {
        const std::vector set{noise({30, 20, 3}), noise({30, 20, 3}, SampleType::U8, 2),
                              noise({30, 20, 3}, SampleType::U8, 3)};
        Window window({folder_.save("0.png", set[0])}, "whiten");
        VERIFY_MENTIONS(window.result().error, "at least two images");
        window.drop({folder_.save("1.png", set[1]), folder_.save("2.png", set[2])});
        const Array expected = reference::whiten(set[1], {set.begin(), set.end()});
        QVERIFY(std::abs(window.result().range.high - std::ranges::max(expected.values)) < 1e-4);
        window.trigger("Remove from the list");
        QVERIFY(std::abs(window.result().range.high - 1) < 1e-4);
        window.drop({smallPath_});
        QCOMPARE(window.result().size(), QSize(30, 20));
        VERIFY_MENTIONS(window.notice(), "resized to the commonest, 30 × 20");
    }

    void oddImagesAreShown() {
        for (const Image& image : {noise({1, 1, 1}), noise({30000, 1, 3}), imageOf({5, 5, 1}, {NAN})})
            for (const QString method : {"lrn", "lcn", "standardize", "zca", "clahe"}) {
                Window window({folder_.save("odd.npy", image)}, method);
                window.session().setLayout("chw");
                window.trigger("Histograms");
                window.trigger("Explain the middle pixel");
                QCOMPARE(window.result().shape, image.shape());
                QVERIFY(window.settled().inspection && !window.picture(1).isNull());
            }
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
