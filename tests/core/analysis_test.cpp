#include "core/analysis/identify.h"
#include "core/analysis/robustness.h"
#include "core/analysis/spelling.h"
#include "core/methods/lrn.h"
#include "tests/support/support.h"

using namespace normscope;
using namespace normscope::testing;

class AnalysisTest : public QObject {
    Q_OBJECT
    Folder folder_;

    static LrnForm formOf(const QString& text) { return lrnFormOf(recipeOf(text).values()); }

    Identification identified(const QString& text) const {
        const Image input = noise({13, 13, 16}, SampleType::F32, 1, 0, 200);
        return identify({folder_.save("x.npy", input)}, {folder_.save("y.npy", compute(recipeOf(text), input))});
    }

private Q_SLOTS:
    void identifyRecoversTheSettings() {
        for (const char* text : {"alexnet", "zfnet", "cifar10-caffe", "lrn size=4 beta=0.6 alpha=0.02",
                                 "lrn size=4 convention=onnx k=0 beta=0.5", "lrn region=within size=5 k=3 beta=1.2"}) {
            const auto [form, maxError, match, remarks] = identified(text);
            const LrnForm truth = formOf(text);
            QVERIFY2(match && maxError < 1e-4, text);
            QCOMPARE(std::tuple(form.size, form.before, form.within),
                     std::tuple(truth.size, truth.before, truth.within));
            QVERIFY2(std::abs(form.a / truth.a - 1) < 1e-4, text);
            QCOMPARE(QPointF(form.beta, form.k), QPointF(truth.beta, truth.k));
        }
    }

    void identifyTriesTheOtherAxes() {
        const Image input = noise({4, 4, 64}, SampleType::F32);
        const Identification found =
            identify({folder_.save("x.npy", input)}, {folder_.save("y.npy", compute(recipeOf("alexnet"), input))});
        QVERIFY(found.match);
        VERIFY_MENTIONS(found.remarks.join(' '), "axes chw");
    }

    void identifyAdmitsWhenNothingFits() {
        QVERIFY(!identified("lcn").match);
        VERIFY_REFUSED(identified("none resize=5x5"), "differ in shape");
    }

    void theUsualSlipsAreNamed() {
        const auto slips = [](const QString& meant, const QString& made) {
            return slipsBetween(formOf(meant), formOf(made)).join("; ");
        };
        QCOMPARE(slips("caffenet", "caffenet convention=tensorflow"), "alpha was not divided by size");
        QCOMPARE(slips("alexnet", "alexnet size=11"), "size was passed as TensorFlow's depth_radius");
        QCOMPARE(slips("alexnet", "alexnet k=1"), "k was left at 1");
        VERIFY_MENTIONS(slips("lrn size=4", "lrn size=4 convention=onnx"), "other side");
        QCOMPARE(slips("alexnet", "lrn size=5 alpha=5e-4 k=2"), "");
    }

    void eachFrameworkHasItsSpelling() {
        const std::vector<Spelling> alexnet = spellingsOf(formOf("alexnet"));
        VERIFY_MENTIONS(alexnet[0].text, "size=5, alpha=5e-4, beta=0.75, k=2.0");
        VERIFY_MENTIONS(alexnet[1].text, "depth_radius=2, bias=2.0, alpha=1e-4");
        VERIFY_MENTIONS(alexnet[2].text, "local_size: 5 alpha: 5e-4");
        VERIFY_MENTIONS(alexnet[3].text, "size=5, alpha=5e-4, beta=0.75, bias=2.0");
        for (const Spelling& spelling : spellingsOf(formOf("lrn size=4")))
            QCOMPARE(spelling.exists, spelling.framework == "PyTorch");
        for (const Spelling& spelling : spellingsOf(formOf("cifar10-caffe")))
            QCOMPARE(spelling.exists, spelling.framework == "Caffe");
    }

    void robustnessMeasuresWhatSurvives() {
        const std::vector<Input> inputs{{folder_.save("a.png", noise({64, 48, 3}))}, {folder_.write("bad.png", "x")}};
        PageStore store(0);
        const RobustnessTable table =
            measureRobustness({Recipe("none"), Recipe("lcn"), recipeOf("lcn floor=1e6"), recipeOf("lrn k=1e30 beta=2")},
                              inputs, store, {});
        QCOMPARE(table.images, 1);
        for (const Numbers& row : table.survival) {
            QVERIFY(std::abs(row[0] - 1) < 1e-3);
            QVERIFY(std::isnan(row[3]));
        }
        // LCN removes exposure and offset. With a high floor its output is tiny, but exposure is still in it.
        QVERIFY(table.survival[0][1] < 1e-3 && table.survival[1][1] < 1e-3);
        QVERIFY(table.survival[0][2] > 0.4);
        VERIFY_MENTIONS(table.csv(), "\n\"Colour cast × 1, 0.85, 0.7\",1,");
    }
};

QTEST_GUILESS_MAIN(AnalysisTest)
#include "analysis_test.moc"
