#include "core/view/renderer.h"
#include "tests/support/window.h"

#include <OpenImageIO/sysutil.h>
#include <QtWidgets>

using namespace normscope;
using namespace normscope::testing;

namespace {

/// Uses a window at random, without waiting for it.
class Monkey {
public:
    explicit Monkey(int seed) : random_(seed) {
        files_ = {folder_.save("in/a.png", noise({120, 80, 3})),
                  folder_.save("in/b.jpg", noise({120, 80, 3}, SampleType::U8, 2)),
                  folder_.save("in/alpha.png", noise({50, 70, 4})),
                  folder_.save("in/stack.tif", std::vector(4, noise({64, 64, 1}, SampleType::U16))),
                  folder_.save("in/maps.npy", noise({20, 20, 12}, SampleType::F32)),
                  folder_.save("in/nan.npy", imageOf({5, 5, 1}, {NAN})),
                  folder_.save("in/dot.png", noise({1, 1, 1})),
                  folder_.save("in/line.png", noise({3000, 1, 3})),
                  folder_.write("in/bad.png", "no picture"),
                  folder_.save("large.jpg", noise({700, 500, 3})),
                  folder_ / "in",
                  folder_ / "session.json"};
    }

    void act(Window& window) {
        const std::vector<std::function<void()>> moves{
            [&] { window.drop({pick(files_)}); },
            [&] { window.trigger(pick(actions())); },
            [&] { window.trigger(pick(actions())); },
            [&] { useChoice(*pick(window.findChildren<QComboBox*>())); },
            [&] { useChoice(window.find<QComboBox>(random_.bounded(3) == 0 ? "preset" : "method")); },
            [&] { drag(*pick(window.findChildren<QSlider*>())); },
            [&] { drag(window.canvas()); },
            [&] { turnWheel(window.canvas()); },
            [&] { QTest::keyClick(&window, pick(QList{Qt::Key_Up, Qt::Key_Down, Qt::Key_Left, Qt::Key_Right})); },
            [&] { window.resize(800 + random_.bounded(600), 500 + random_.bounded(400)); },
            [&] { write(window); },
            [&] { QTest::qWait(random_.bounded(8)); }};
        pick(moves)();
        for (QMessageBox* question : window.findChildren<QMessageBox*>())
            pick(question->buttons())->click();
        QTest::qWait(0);
    }

private:
    static QStringList actions() {
        return {"Remove from the list",
                "Undo",
                "Redo",
                "Reset settings",
                "Side by side",
                "Wipe",
                "Difference",
                "Sweep",
                "Fit",
                "Actual pixels",
                "Zoom in",
                "Zoom out",
                "Histograms",
                "Pin these settings on the left",
                "Explain the middle pixel",
                "Line profile across the middle",
                "Clear pixel, line and channel",
                "Copy as command"};
    }

    template <class List>
    typename List::value_type pick(const List& list) {
        return list[random_.bounded(static_cast<int>(list.size()))];
    }

    QPoint pointIn(const QWidget& widget) {
        return {random_.bounded(std::max(1, widget.width())), random_.bounded(std::max(1, widget.height()))};
    }

    void useChoice(QComboBox& box) {
        if (!box.isEnabled() || box.count() == 0)
            return;
        const int index = random_.bounded(box.count());
        const QString text = box.itemText(index);
        box.setCurrentIndex(index);
        Q_EMIT box.activated(index);
        Q_EMIT box.textActivated(text);
    }

    void drag(QWidget& widget) {
        if (!widget.isVisible())
            return;
        QPoint point = pointIn(widget);
        QTest::mousePress(&widget, Qt::LeftButton, random_.bounded(5) == 0 ? Qt::ShiftModifier : Qt::NoModifier, point);
        for (int moves = random_.bounded(4); moves > 0; --moves)
            QTest::mouseMove(&widget, point = pointIn(widget));
        QTest::mouseRelease(&widget, Qt::LeftButton, {}, point);
    }

    void turnWheel(QWidget& widget) {
        QWheelEvent wheel(pointIn(widget), {}, {}, {0, random_.bounded(-900, 900)}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&widget, &wheel);
    }

    void write(Window& window) {
        Exporter& exporter = window.exporter();
        if (exporter.task().isRunning())
            window.find<QToolButton>("cancel").click();
        else if (const int kind = random_.bounded(4); kind == 0)
            exporter.saveSession(folder_ / "session.json");
        else if (kind == 1)
            exporter.saveFigure(folder_ / "figure.svg");
        else
            exporter.exportAll(folder_ / "out", formatNamed(pick(formatNames())));
    }

    Folder folder_;
    QStringList files_;
    QRandomGenerator random_;
};

} // namespace

/// NORMSCOPE_MONKEY_ROUNDS makes it longer. Each round is 250 actions, seeded by its number.
class MonkeyTest : public GuiTest {
    Q_OBJECT
private Q_SLOTS:
    void randomUseEndsOnTheRightFrame() {
        for (int round = 0; round < std::max(8, qEnvironmentVariableIntValue("NORMSCOPE_MONKEY_ROUNDS")); ++round) {
            Monkey monkey(round);
            Window window;
            for (int action = 0; action < 230; ++action)
                monkey.act(window);
            const Frame frame = window.settled();
            PageStore store(0);
            const Frame fresh = Renderer(store, {}).render(frame.request);
            for (std::size_t pane = 0; pane < fresh.panes.size(); ++pane) {
                QCOMPARE(frame.panes[pane].error, fresh.panes[pane].error);
                QVERIFY(std::ranges::equal(frame.panes[pane].maps, fresh.panes[pane].maps,
                                           [](const Bitmap& a, const Bitmap& b) { return *a.pixels == *b.pixels; }));
            }
            for (int action = 0; action < 20; ++action) // So that it closes in the middle of work.
                monkey.act(window);
            qInfo("After round %d, %zu MB are resident.", round, OIIO::Sysutil::memory_used() >> 20);
        }
    }
};

QTEST_MAIN(MonkeyTest)
#include "monkey_test.moc"
