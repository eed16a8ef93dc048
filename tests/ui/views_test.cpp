#include "tests/support/window.h"
#include "ui/view/legend.h"

#include <QtWidgets>

using namespace normscope;
using namespace normscope::testing;

/// The views that explain a picture.
class ViewsTest : public GuiTest {
    Q_OBJECT
    Folder folder_;
    Image photo_ = noise({60, 40, 3});
    QString path_ = folder_.save("photo.png", photo_);

    static void verifyRange(const PaneFrame& pane, const Array& values) {
        const auto [least, greatest] = std::ranges::minmax(values.values);
        QCOMPARE_LT(std::abs(pane.range.low - least) + std::abs(pane.range.high - greatest), 1e-3);
    }

private Q_SLOTS:
    void aPinnedPixelIsExplainedAndOutlined() {
        Window window({path_}, "lrn region=within size=5");
        const QImage plain = window.picture(1);
        window.click(0, {17, 9});
        const Inspection inspection = *window.settled().inspection;
        const Image exported = compute(window.session().recipe(), photo_);
        QCOMPARE(inspection.explanation.window, QRect(15, 7, 5, 5));
        for (int c = 0; c < 3; ++c) {
            QCOMPARE(inspection.before[c], photo_.value(c, 9 * 60 + 17));
            QCOMPARE(inspection.after[c], exported.value(c, 9 * 60 + 17));
        }
        VERIFY_MENTIONS(window.find<QLabel>("steps").text(), roundedText(exported.value(0, 9 * 60 + 17), 7));
        const QImage marked = window.picture(1);
        const auto at = [&](const QImage& picture, double x) {
            return picture.pixel(qRound(x * picture.width() / 60), picture.height() * 9 / 40);
        };
        QVERIFY(at(marked, 15) != at(plain, 15));
        QCOMPARE(at(marked, 30), at(plain, 30));
    }

    void aStageTakesThePlaceOfTheResult() {
        Window window({folder_.save("row.npy", imageOf({5, 5, 1}, {1, 2, 3, 4, 5}))}, "lrn alpha=3 beta=1");
        window.choose("stage", "Energy");
        verifyRange(window.result(), imageOf({2, 1, 1}, {1, 25}));
        window.choose("stage", "Gain");
        verifyRange(window.result(), imageOf({2, 1, 1}, {1 / 26.0F, 0.5}));
        window.choose("method", "LCN");
        QCOMPARE(window.find<QComboBox>("stage").currentText(), "Result");
        QCOMPARE(window.find<QComboBox>("stage").count(), 5);
    }

    void idleControlsSaySo() {
        Window window({path_}, "lrn beta=0.5");
        QCOMPARE(window.labels("size") + window.labels("k") + window.labels("beta"), "sizekbeta");
        window.type("size", "7");
        window.choose("input-scale", "unit");
        window.settled();
        VERIFY_MENTIONS(window.labels("size"), "Size 5 already spans");
        VERIFY_MENTIONS(window.labels("k"), "k swamps the sum");
        window.choose("preset", "article-lrn");
        window.settled();
        VERIFY_MENTIONS(window.labels("beta"), "Above 141, brighter grays come out darker");
        window.choose("method", "Standardize");
        window.settled();
        VERIFY_MENTIONS(window.labels(), "stretched picture hides");
        window.choose("method", "Whitening");
        window.drop({folder_.save("other.png", noise({60, 40, 3}, SampleType::U8, 2))});
        window.settled();
        VERIFY_MENTIONS(window.labels(), "only two images");
    }

    void aHintWaitsForTheDragToEnd() {
        Window window({path_});
        auto& slider = window.control<QSlider>("k");
        const QPoint place = slider.mapTo(&window, QPoint());
        QTest::mousePress(&slider, Qt::LeftButton, {}, {slider.width() - 2, 5});
        window.settled();
        QCOMPARE(slider.mapTo(&window, QPoint()), place);
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, {slider.width() - 2, 5});
        QCOMPARE(window.labels("beta"), "beta");
    }

    void valuesCanBeRead() {
        Window window({folder_.save("v.npy", imageOf({5, 5, 1}, {-2, 0, 2, 8, NAN}))}, "none range=-2:2");
        window.trigger("Histograms");
        window.trigger("Line profile across the middle");
        QCOMPARE(statisticsTable(window.result())[1], (QStringList{"", "-2", "8", "2", "3.742", "5", "5"}));
        QCOMPARE(window.result().summary[0].histogram[128], 5);
        QCOMPARE(window.result().profile[3][0], 8);
        QCOMPARE(window.result().values.value(0, 2), 2);
        const auto colourOf = [&](int x) { return QColor(window.result().maps[0].pixels->at(x)); };
        QCOMPARE(colourOf(1), QColor(128, 128, 128));
        QCOMPARE(colourOf(4), QColor(Qt::magenta));
        window.choose("colours", "viridis");
        QCOMPARE(colourOf(0), QColor(68, 1, 84));
        window.choose("range", "minmax");
        window.choose("colours", "diverging");
        QVERIFY(window.result().range == (Range{-8, 8}));
        QCOMPARE_GT(colourOf(1).lightness(), 240);
    }

    void aLockedRangeStays() {
        Window window({path_});
        const Array before = compute(Recipe(), photo_);
        window.find<QCheckBox>("lock").click();
        window.type("alpha", "1");
        verifyRange(window.result(), before);
    }

    void comparisons() {
        Window window({path_});
        window.trigger("Actual pixels");
        const QImage original = window.picture(0);
        const QImage result = window.picture(1);
        QTest::keyPress(&window, Qt::Key_Space);
        QCOMPARE(window.picture(1), original);
        QTest::keyRelease(&window, Qt::Key_Space);
        window.trigger("Wipe");
        QCOMPARE(window.picture(1).copy(0, 0, 18, 40), original.copy(0, 0, 18, 40));
        QCOMPARE(window.picture(1).copy(42, 0, 18, 40), result.copy(42, 0, 18, 40));

        window.trigger("Side by side");
        window.trigger("Pin these settings on the left");
        window.choose("method", "None");
        QCOMPARE(window.picture(0), result);
        window.trigger("Difference");
        Array change = reference::lrn(photo_, {});
        std::ranges::transform(Array(photo_).values, change.values, change.values.begin(), std::minus<>());
        QCOMPARE_LT(std::abs(window.result().range.high - std::ranges::max(change.values)), 1e-3);
    }

    void featureMapsShareAScaleAndEnlarge() {
        Window window({path_}, "alexnet features=gabor");
        QCOMPARE(window.result().maps.size(), 32);
        verifyRange(window.result(), compute(window.session().recipe(), photo_));
        window.click(1, {30, 20}, 11);
        QCOMPARE(window.result().channel, 11);
        window.click(1, {30, 20});
        QVERIFY(window.settled().inspection->explanation.channels == (Span{9, 5}));
    }

    void aSweepIsLinkedAndItsCellsCanBeAdopted() {
        Window window({path_});
        window.trigger("Sweep");
        window.choose("across", "beta");
        window.choose("down", "size");
        window.canvas().zoomBy(4);
        const std::vector<PaneFrame> cells = window.settled().panes;
        QCOMPARE(cells.size(), 16);
        verifyRange(cells[9], reference::lrn(photo_, {.beta = 0.5, .size = 5}));
        QVERIFY(cells[9].covered == cells[0].covered && cells[0].covered.width() < 1);
        window.click(9, {30, 20});
        QVERIFY(window.session().recipe() == recipeOf("lrn beta=0.5 size=5"));
    }

    void figuresDoNotDependOnTheWindow() {
        Window window({path_});
        window.trigger("Save figure…");
        window.answer(folder_ / "figure.png");
        window.resize(900, 600);
        window.trigger("Copy figure");
        window.settled();
        const QImage figure(folder_ / "figure.png");
        QCOMPARE(QGuiApplication::clipboard()->image(), figure);
        // The first picture starts at (24, 60), with 16 pixels for each of the image's.
        QCOMPARE(qRed(figure.pixel(24 + 16 * 7 + 8, 60 + 16 * 3 + 8)), photo_.value(0, 3 * 60 + 7));
    }

    void undoWorksFromTheFieldThatWasTypedIn() {
        Window window({path_});
        window.control<QLineEdit>("k").setFocus();
        window.type("k", "2");
        QTest::keyClick(window.windowHandle(), Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(window.session().recipe() == Recipe());
    }

    void aDragUndoesAsOneStep() {
        Window window({path_});
        window.type("k", "2");
        auto& slider = window.control<QSlider>("beta");
        QTest::mousePress(&slider, Qt::LeftButton, {}, {20, 5});
        for (int x = 20; x < 90; x += 10)
            QTest::mouseMove(&slider, {x, 5});
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, {80, 5});
        const Recipe dragged = window.session().recipe();
        QVERIFY(dragged != recipeOf("lrn k=2"));
        window.trigger("Undo");
        QVERIFY(window.session().recipe() == recipeOf("lrn k=2"));
        window.trigger("Redo");
        QVERIFY(window.session().recipe() == dragged);
    }

    void aMovedSessionOpensWithoutItsMissingFile() {
        const Folder folder;
        Window saved({folder.save("here/a.png", photo_), folder.save("here/b.png", photo_)}, "lcn radius=2");
        saved.trigger("Wipe");
        saved.trigger("Save session…");
        saved.answer(folder / "here/s.json");
        saved.settled();
        QCOMPARE(Opener::recentPaths()[0], folder / "here/s.json");
        QCOMPARE(folder.shell("mv here there; rm there/b.png").status, 0);
        Window window({folder / "there/s.json"});
        VERIFY_MENTIONS(window.notice(), "missing: b.png");
        QVERIFY(window.session().view() == saved.session().view());
        QVERIFY(window.session().recipe() == recipeOf("lcn radius=2"));
        QCOMPARE(window.result().error, "");
    }

    void theLayoutIsRememberedAndShortcutsAreListed() {
        Window window({path_});
        window.trigger("Shortcuts");
        VERIFY_MENTIONS(window.labels(), "Ctrl+1");
        window.trigger("Histograms");
        window.resize(760, 555);
        window.close();
        MainWindow next;
        QCOMPARE(next.height(), 555);
        QVERIFY(next.session().view().histograms);
    }
};

QTEST_MAIN(ViewsTest)
#include "views_test.moc"
