#include "core/engine/prepare.h"
#include "core/engine/range_search.h"
#include "core/image/mat.h"
#include "core/kernels/samples.h"
#include "core/methods/presets.h"
#include "core/methods/registry.h"
#include "tests/support/support.h"

#include <opencv2/imgproc.hpp>

using namespace normscope;
using namespace normscope::testing;

class MethodsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void everyMethodExplainsItsOwnOutput() {
        const std::vector set{noise({45, 31, 3}), noise({45, 31, 3}, SampleType::U8, 2)};
        std::vector recipes{recipeOf("lrn region=within size=6"), recipeOf("lcn channels=separate")};
        for (const Method& method : methods())
            recipes.emplace_back(method.name);
        for (const Recipe& recipe : recipes) {
            std::any memo;
            const Result result = runMethod(pageOf(set[0]), fittedOn(recipe, set), memo);
            const Explanation explanation = result.explain({20, 7}, 2);
            QCOMPARE(explanation.steps.back().value, evaluate(result.output).value(2, 7 * 45 + 20));
            QVERIFY(explanation.window.contains(20, 7));
            QCOMPARE(result.stages.size(), recipe.method().stages.size());
        }
    }

    void stagesMakeUpTheResult() {
        const Image image = noise({33, 21, 3});
        std::any memo;
        const Result lrn = runMethod(pageOf(image), Recipe("lrn"), memo);
        const Result lcn = runMethod(pageOf(image), recipeOf("lcn floor=70"), memo);
        const auto near = [](double a, double b) { return std::abs(a - b) <= 1e-4 * (1 + std::abs(b)); };
        for (int pixel = 0; pixel < image.shape().pixels(); pixel += 13) {
            const double x = image.value(0, pixel);
            const double energy = lrn.stages[0].at(pixel)[0];
            QCOMPARE(energy, x * x + std::pow(image.value(1, pixel), 2));
            QVERIFY(near(lrn.stages[1].at(pixel)[0], std::pow(1 + 1e-4 / 3 * energy, -0.75)));
            const double v = lcn.stages[1].at(pixel)[0];
            const double s = lcn.stages[2].at(pixel)[0];
            QVERIFY(near(v, x - lcn.stages[0].at(pixel)[0]));
            QVERIFY(near(lcn.output.at(pixel)[0], v / std::max(s, 70.0)));
            QCOMPARE(lcn.stages[3].at(pixel)[0], s < 70 ? 1 : 0);
        }
    }

    void keptStagesFollowEveryChange() {
        const std::vector set{noise({40, 30, 3}), noise({40, 30, 3}, SampleType::U8, 2)};
        std::any memo;
        for (const char* text :
             {"lcn", "lcn floor=90", "lcn radius=2", "lcn radius=2 border=zero", "lcn channels=separate", "whiten",
              "whiten epsilon=50", "standardize", "zca", "zca epsilon=1", "clahe", "clahe tiles=2"})
            for (const Image& image : {set[0], set[1], set[0]}) {
                const Recipe recipe = fittedOn(recipeOf(text), set);
                VERIFY_CLOSE(evaluate(runMethod(pageOf(image), recipe, memo).output), compute(recipe, image));
            }
    }

    void zcaGivesIdentityCovariance() {
        // Noise that is correlated between neighbours and between channels.
        const Image image = noise({300, 300, 3}, SampleType::F32);
        for (cv::Mat& plane : matsOf(image)) {
            cv::GaussianBlur(plane, plane, {3, 3}, 0.5);
            plane += 0.7 * matOf(image, 0);
        }
        const Image white = compute(recipeOf("zca patch=7 epsilon=1e-6"), image);
        cv::Mat1d patches(298 * 298, 27);
        for (int row = 0; row < patches.rows; ++row)
            for (int i = 0; i < 27; ++i)
                patches(row, i) = white.value(i / 9, (row / 298 + i % 9 / 3) * 300 + row % 298 + i % 3);
        QCOMPARE_LT(cv::norm(patches.t() * patches / patches.rows, cv::Mat::eye(27, 27, CV_64F), cv::NORM_INF), 0.02);
    }

    void claheIsOpenCvs() {
        for (const SampleType type : {SampleType::U8, SampleType::U16}) {
            const Image gray = noise({90, 70, 1}, type, 1, 20, 90);
            const Image expected(gray.shape(), type);
            cv::createCLAHE(3, {4, 4})->apply(matOf(gray), matOf(expected));
            VERIFY_CLOSE(compute(recipeOf("clahe clip-limit=3 tiles=4"), gray), expected);
        }
        const Image colour = noise({290, 170, 3}, SampleType::U8, 1, 20, 90);
        cv::Mat pixels;
        cv::Mat lightness;
        cv::merge(matsOf(colour), pixels);
        cv::cvtColor(pixels, pixels, cv::COLOR_RGB2Lab);
        cv::extractChannel(pixels, lightness, 0);
        cv::createCLAHE(2, {8, 8})->apply(lightness, lightness);
        cv::insertChannel(lightness, pixels, 0);
        cv::cvtColor(pixels, pixels, cv::COLOR_Lab2RGB);
        const Image expected(colour.shape(), SampleType::U8);
        cv::split(pixels, matsOf(expected).data());
        VERIFY_CLOSE(compute(Recipe("clahe"), colour), expected);
    }

    void aPhotographGivesTheSameLrnAtBothDepths() {
        const Image shallow = noise({20, 10, 3});
        const Image deep(shallow.shape(), SampleType::U16);
        for (int c = 0; c < 3; ++c)
            matOf(shallow, c).convertTo(matOf(deep, c), CV_16U, 257);
        VERIFY_CLOSE(compute(Recipe("lrn"), deep), compute(Recipe("lrn"), shallow), 0, 1e-5);
        VERIFY_CLOSE(compute(Recipe("none"), deep), deep);
    }

    void preparation() {
        const Image image = imageOf({2, 1, 3}, {0, 30, 3, 60, 6, 90});
        VERIFY_CLOSE(compute(recipeOf("none gray=true"), image), imageOf({2, 1, 1}, {3, 60}), 1e-5);
        VERIFY_CLOSE(compute(recipeOf("none gray=true resize=4x1 input-scale=unit input-max=3"), image),
                     imageOf({4, 1, 1}, {1, 5.75, 15.25, 20}), 1e-5);
        const Image large = noise({37, 23, 3});
        VERIFY_CLOSE(compute(recipeOf("none resize=10x7"), large), reference::areaAverage(large, 10, 7), 1e-3);
        VERIFY_CLOSE(compute(recipeOf("imagenet"), imageOf({1, 1, 3}, {0.714F, 0.456F, 0.181F})),
                     imageOf({1, 1, 3}, {1, 0, -1}), 1e-5);
    }

    void gaborRespondsToAnEdgeByItsDirection() {
        std::vector<float> row(40, 10);
        std::fill_n(row.begin(), 20, 110);
        const Image maps = compute(recipeOf("none features=gabor"), imageOf({40, 20, 1}, row));
        QCOMPARE(maps.shape().channels, 32);
        QVERIFY(std::ranges::min(Array(maps).values) >= 0);
        const auto at = [&](int map) { return maps.value(map, 10 * 40 + 20); };
        QVERIFY(std::max(at(0), at(8)) > 50);
        QCOMPARE(std::min(at(0), at(8)), 0);
        QVERIFY(at(4) + at(12) < 1e-3);
    }

    void displayRanges() {
        std::vector<float> values(1002, NAN);
        std::iota(values.begin(), values.end() - 1, -700);
        const auto rangeOf = [&](const Value& mode) {
            const Range range = RangeSearch(mode, 2).finish([&](int page) {
                return valuesOf(imageOf({501, 1, 1}, {values.begin() + std::ptrdiff_t{501} * page, values.end()}));
            });
            return QPointF(range.low, range.high);
        };
        QCOMPARE(rangeOf(QString("minmax")), QPointF(-700, 300));
        QCOMPARE(rangeOf(QString("symmetric")), QPointF(-700, 700));
        QCOMPARE(rangeOf(QString("percentile")), QPointF(-695, 295));
        QCOMPARE(rangeOf(Numbers{1, 2}), QPointF(1, 2));
    }

    void percentilesOfALargePageAreExact() {
        // Every fourth row is sampled for a first guess, which is wrong where the other rows lie far above.
        for (const float lift : {0.0F, 1000.0F, -1000.0F}) {
            const Image image = noise({1024, 1024, 1}, SampleType::F32, 1, -5, 9);
            std::vector<float> sorted(image.plane<float>(), image.plane<float>(1));
            for (int pixel = 0; float& value : sorted) {
                value += pixel / 1024 % 4 == 2 ? 0 : lift;
                image.plane<float>()[pixel++] = value;
            }
            std::ranges::sort(sorted);
            const auto at = [&](double share) {
                const double position = share * static_cast<double>(sorted.size() - 1);
                const auto below = static_cast<std::size_t>(position);
                return std::lerp(sorted[below], sorted[below + 1], position - std::floor(position));
            };
            const Range range = RangeSearch(QString("percentile"), 1).finish([&](int) { return valuesOf(image); });
            QCOMPARE(QPointF(range.low, range.high), QPointF(at(0.005), at(0.995)));
        }
    }

    void badSettingsAreRefusedByName() {
        for (const QString text : {"lrn alpha=-1", "lrn beta=nan", "lrn size=2.5", "lrn region=up", "lrn radius=3",
                                   "lrn convention=caffe size=4", "lcn radius=1025", "lcn sigma=0", "zca patch=4",
                                   "none resize=0x5", "none range=2:1", "standardize std=1,2,3 mean=1,2"})
            VERIFY_REFUSED(recipeOf(text), text.section(' ', -1).section('=', 0, 0));
        VERIFY_REFUSED(compute(Recipe("whiten"), noise({4, 4, 1})), "at least two images");
    }

    void valuesSurviveAsText() {
        for (const Preset& preset : presets())
            for (const Parameter* parameter : preset.recipe.parameters()) {
                const Value& value = preset.recipe.values().at(parameter->key);
                QVERIFY(parameter->parse(parameter->text(value)) == value);
            }
    }
};

QTEST_GUILESS_MAIN(MethodsTest)
#include "methods_test.moc"
