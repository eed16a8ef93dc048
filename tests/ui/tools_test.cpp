#include "tests/support/window.h"

#include <QtWidgets>

using namespace normscope;
using namespace normscope::testing;

/// Taking a choice out of the window, and comparing it with other programs.
class ToolsTest : public GuiTest {
    Q_OBJECT
    Folder folder_;
    std::vector<Image> set_{noise({30, 20, 3}), noise({30, 20, 3}, SampleType::U8, 2)};
    QStringList paths_{folder_.save("a.png", set_[0]), folder_.save("b.png", set_[1])};

private Q_SLOTS:
    void aSavedFitAppliesToOtherImages() {
        Window training(paths_, "standardize over=set");
        training.trigger("Save recipe…");
        training.answer(folder_ / "recipe.json");
        training.settled();
        const Image unseen = noise({9, 9, 3}, SampleType::U8, 3, 0, 50);
        Window window({folder_.save("unseen.png", unseen)});
        window.drop({folder_ / "recipe.json"});
        const Array expected = reference::standardize(unseen, {set_[0], set_[1]}, false);
        QCOMPARE_LT(std::abs(window.result().range.high - std::ranges::max(expected.values)), 1e-4);
        VERIFY_MENTIONS(window.labels(), "Saved statistics");
    }

    void settingsComeBackFromAnExportAndACommand() {
        Window window(paths_, "lcn radius=3 gray=true");
        window.trigger("Copy as command");
        QCOMPARE(folder_.shell(QGuiApplication::clipboard()->text()).status, 0);
        window.choose("preset", "alexnet");
        window.trigger("Load settings from image…");
        window.answer(folder_ / "normalized/a.png");
        window.settled();
        QVERIFY(window.session().recipe() == recipeOf("lcn radius=3 gray=true"));
    }

    void theCodeDialogWritesCodeThatRuns() {
        Window window(paths_, "whiten");
        window.trigger("Python code…");
        auto& save = window.find<QPushButton>("Save…");
        waitUntil([&] { return save.isEnabled(); });
        save.click();
        window.answer(folder_ / "code.py");
        waitUntil([&] { return window.labels().contains("Saved"); });
        VERIFY_MENTIONS(folder_.shell("python3 code.py").out, "agrees");
        window.choose("method", "CLAHE");
        waitUntil([&] { return window.labels().contains("no faithful form"); });
        QVERIFY(!save.isEnabled());
    }

    void theTranslatorFollowsTheSliders() {
        Window window(paths_, "alexnet");
        window.trigger("LRN in each framework…");
        VERIFY_MENTIONS(window.find<QLineEdit>("PyTorch").text(), "size=5, alpha=5e-4");
        const QImage before = window.picture(1);
        window.choose("convention", "pytorch");
        VERIFY_MENTIONS(window.notice(), "result has changed");
        window.control<QPushButton>("notices").click();
        QCOMPARE(window.picture(1), before);
        window.type("size", "4");
        VERIFY_MENTIONS(window.find<QLineEdit>("TensorFlow").placeholderText(), "no even sizes");
    }

    void aReferenceIsIdentifiedAndItsSlipNamed() {
        const Image input = noise({13, 13, 16}, SampleType::F32);
        Window window({folder_.save("x.npy", input)}, "caffenet");
        window.trigger("Compare with reference output…");
        window.answer(folder_.save("y.npy", compute(recipeOf("caffenet convention=tensorflow"), input)));
        waitUntil([&] { return !window.find<QLabel>("slips").text().isEmpty(); });
        VERIFY_MENTIONS(window.find<QLabel>("slips").text(), "alpha was not divided by size");
        QCOMPARE_GT(window.result().range.high, 10);
        window.find<QPushButton>("Use these settings").click();
        QCOMPARE_LT(window.result().range.high, 1e-3);
    }

    void robustnessComparesPinnedAndCurrent() {
        Window window(paths_, "none");
        window.trigger("Pin these settings on the left");
        window.choose("method", "LCN");
        window.trigger("Robustness…");
        auto& copy = window.find<QPushButton>("Copy as CSV");
        waitUntil([&] { return copy.isEnabled() && window.find<QPushButton>("Measure again").isEnabled(); });
        QCOMPARE(window.find<QTableWidget>().item(0, 0)->text(), "1.00");
        QCOMPARE(window.find<QTableWidget>().item(0, 1)->text(), "0.00");
        copy.click();
        QVERIFY(QGuiApplication::clipboard()->text().startsWith(R"(disturbance,"None","LCN  radius 4")"));
        window.find<QPushButton>("Measure again").click();
        window.find<QPushButton>("Cancel").click();
        waitUntil([&] { return window.find<QPushButton>("Measure again").isEnabled(); });
        QCOMPARE(window.find<QTableWidget>().rowCount(), 0);
    }
};

QTEST_MAIN(ToolsTest)
#include "tools_test.moc"
