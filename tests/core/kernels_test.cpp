#include "core/engine/prepare.h"
#include "core/image/mat.h"
#include "core/kernels/gaussian.h"
#include "core/kernels/samples.h"
#include "core/view/reduce.h"
#include "core/view/summary.h"
#include "tests/support/support.h"

#include <hwy/targets.h>
#include <oneapi/tbb/task_arena.h>

using namespace normscope;
using namespace normscope::testing;

namespace {

constexpr std::array types{SampleType::U8, SampleType::U16, SampleType::F32};
constexpr std::array awkwardShapes{Shape{1, 1, 1},  Shape{1, 19, 3},  Shape{17, 1, 2}, Shape{2, 3, 3},
                                   Shape{67, 9, 3}, Shape{15, 11, 9}, Shape{131, 5, 1}};

Image ourLrn(const Image& image, const reference::Lrn& settings) {
    return compute(recipeOf("lrn input-scale=native")
                       .with({{"alpha", settings.alpha},
                              {"beta", settings.beta},
                              {"k", settings.k},
                              {"size", 1.0 * settings.size},
                              {"region", settings.region},
                              {"convention", settings.convention}}),
                   image);
}

QString lrnError(const Image& image, const reference::Lrn& settings) {
    return disagreement(ourLrn(image, settings), reference::lrn(image, settings), 1e-37, 2e-5);
}

QString lcnError(const Image& image, const reference::Lcn& settings) {
    const Recipe recipe = Recipe("lcn").with({{"radius", 1.0 * settings.radius},
                                              {"sigma", settings.sigma},
                                              {"border", settings.border},
                                              {"channels", settings.channels},
                                              {"floor", settings.floor ? Value(*settings.floor) : QString("mean")}});
    return disagreement(compute(recipe, image), reference::lcn(image, settings), settings.radius > 16 ? 1e-3 : 1e-4);
}

Image withSpecials(const Image& image) {
    image.plane<float>()[image.shape().pixels() / 3] = NAN;
    image.plane<float>()[image.shape().samples() - 2] = INFINITY;
    return image;
}

} // namespace

/// Every test runs once for each SIMD target that the machine has.
class KernelsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<qint64>("target");
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
            QTest::newRow(hwy::TargetName(target)) << qint64{target};
    }

    void init() {
        QFETCH_GLOBAL(qint64, target);
        hwy::SetSupportedTargetsForTest(target);
    }

    void lrnInEveryConvention() {
        for (int turn = 0; const Shape& shape : awkwardShapes)
            for (const QString convention : {"pytorch", "onnx", "caffe", "tensorflow"})
                for (const QString region : {"across", "within"})
                    for (const int size : {1, 2, 3, 4, 5, 7, 12, 15}) {
                        if (size % 2 == 0 && (convention == "caffe" || convention == "tensorflow"))
                            continue;
                        ++turn;
                        const Image image = noise(shape, types[turn % 3], turn);
                        QCOMPARE(lrnError(image, {0.003, turn % 2 == 0 ? 0.75 : 0.6, 2, size, region, convention}), "");
                    }
    }

    void lrnAtExtremeSettings() {
        const Image image = noise({37, 5, 6}, SampleType::F32, 1, -300, 300);
        for (const double beta : {0.0, 0.5, 0.75, 2.0, 40.0})
            for (const double alpha : {0.0, 1e-12, 1.0, 1e36})
                for (const double k : {1e-3, 1.0, 1e20})
                    if (beta < 40 || k >= 1)
                        QCOMPARE(lrnError(image, {alpha, beta, k, 5}), "");
    }

    void lrnOnWideImagesAndManyChannels() {
        for (const Shape shape : {Shape{2101, 21, 1}, Shape{40, 150, 2}})
            for (const int size : {3, 6, 9})
                QCOMPARE(lrnError(noise(shape), {.size = size, .region = "within"}), "");
        QCOMPARE(lrnError(noise({31, 17, 96}, SampleType::F32), {.size = 5}), "");
    }

    void lrnOfOneChannelIsThatOfAll() {
        std::any memo;
        for (const QString flags : {"size=5", "size=99", "region=within"}) {
            const Result result = runMethod(pageOf(noise({31, 17, 40})), recipeOf("lrn " + flags), memo);
            for (const Field& field : {result.output, result.stages[0], result.stages[1]})
                for (const int channel : {0, 17, 39})
                    VERIFY_CLOSE(evaluate(channelOf(field, channel)), evaluate(field).channel(channel));
        }
    }

    void lrnKeepsZerosAndContainsNonFiniteValues() {
        for (const QString region : {"across", "within"})
            for (const double beta : {0.75, 0.6}) {
                QCOMPARE(lrnError(noise({40, 7, 5}, SampleType::U8, 1, 0, 2), {1, beta, 0, 3, region}), "");
                QCOMPARE(lrnError(withSpecials(noise({40, 7, 5}, SampleType::F32)), {1, beta, 1, 3, region}), "");
            }
    }

    void lrnKeepsFaintValuesBesideBrightOnes() {
        const Image image = noise({90, 40, 1}, SampleType::F32, 1, 0, 1e-3);
        image.plane<float>()[5 * 90 + 7] = 1e6;
        QCOMPARE(lrnError(image, {1e6, 0.75, 1e-3, 9, "within"}), "");
    }

    void lcnWithEveryBorder() {
        for (int turn = 0; const Shape& shape : awkwardShapes)
            for (const QString border : {"reflect", "replicate", "zero"})
                for (const int radius : {1, 4, 7, 16, 45}) {
                    ++turn;
                    const Image image = noise(shape, types[turn % 3], turn);
                    QCOMPARE(lcnError(image, {radius, radius / 2.0, border, turn % 2 == 0 ? "joint" : "separate"}), "");
                }
    }

    void lcnAcrossTiles() {
        QCOMPARE(lcnError(noise({2101, 11, 3}), {3}), "");
        QCOMPARE(lcnError(noise({37, 611, 3}, SampleType::F32), {5}), "");
        QCOMPARE(lcnError(noise({181, 147, 3}), {64}), "");
        for (const QString border : {"reflect", "zero"}) {
            QCOMPARE(lcnError(noise({3101, 19, 1}), {21, 10.5, border}), "");
            QCOMPARE(lcnError(noise({19, 1301, 2}), {17, 8.5, border}), "");
            QCOMPARE(lcnError(noise({3101, 7, 1}), {21, 3, border}), "");
            QCOMPARE(lcnError(noise({7, 1301, 2}), {19, 3, border}), "");
        }
    }

    void lcnOfPlanesThatBypassTheCaches() { QCOMPARE(lcnError(noise({1777, 1801, 1}), {1}), ""); }

    void lcnWithAnySigmaAndFloor() {
        const Image image = noise({83, 41, 3});
        for (const double sigma : {0.6, 4.0, 9.0, 17.0, 500.0})
            QCOMPARE(lcnError(image, {50, sigma}), "");
        for (const double floor : {0.0, 75.0, 1e4})
            QCOMPARE(lcnError(image, {.floor = floor}), "");
    }

    void lcnWhenTheCentreHasNearlyAllTheWeight() {
        const Image image = noise({83, 41, 1}, SampleType::F32);
        for (const double sigma : {0.2, 0.25, 0.35})
            QCOMPARE(lcnError(image, {4, sigma}), "");
        QCOMPARE(lcnError(withSpecials(image), {2, 0.25}), "");
    }

    void lcnOfALoneBrightPixel() {
        const Image image = imageOf({257, 257, 1}, {0});
        image.plane<float>()[image.shape().indexOf(128, 128)] = 65535;
        for (const reference::Lcn& settings : {reference::Lcn{16}, {128}, {128, 166}})
            QCOMPARE(lcnError(image, settings), "");
    }

    void cosinesGiveEveryWeight() {
        for (const int radius : {17, 128, 1024})
            for (const double reach : {1e-9, 0.3, 1.0, 2.0, 2.1, 3.0, 4.0, 4.8}) {
                const std::vector<Cosine> cosines = gaussianCosines(radius, radius / reach, 12);
                QVERIFY(!cosines.empty());
                QVERIFY(reach != 2 || radius > 128 || cosines.size() == 3);
                for (int j = 0; const float weight : gaussianHalf(radius, radius / reach, false)) {
                    double sum = 0;
                    for (const auto [frequency, amplitude] : cosines)
                        sum += amplitude * std::cos(frequency * j);
                    QVERIFY(std::abs(sum / weight - 1) < std::min(1e-5, 1e-3 / radius));
                    ++j;
                }
            }
    }

    void lcnOnFaintContrastAtAHighLevel() {
        for (const int radius : {4, 16, 64})
            QCOMPARE(lcnError(noise({75, 50, 3}, SampleType::U16, 1, 29995, 30006), {radius}), "");
    }

    void lcnOnASteepSmoothSlope() {
        const Image image = noise({2000, 20, 1}, SampleType::U16, 1, 0, 3);
        for (int pixel = 0; pixel < image.shape().pixels(); ++pixel)
            image.plane<std::uint16_t>()[pixel] += 30 * (pixel % 2000);
        for (const int radius : {2, 4, 20})
            QCOMPARE(lcnError(image, {radius}), "");
    }

    void lcnFindsALevelAmongManyNans() {
        const Image image = noise({100, 100, 1}, SampleType::F32, 1, 29995, 30005);
        for (int y = 10; y < 100; y += 20)
            for (int x = 10; x < 100; x += 20)
                image.plane<float>()[image.shape().indexOf(x, y)] = NAN;
        QCOMPARE(lcnError(image, {2}), "");
    }

    void lcnKeepsFaintValuesFarFromAHugeOne() {
        const Image image = noise({200, 120, 1}, SampleType::F32, 1, -2, 2);
        image.plane<float>()[image.shape().indexOf(20, 20)] = 1e8;
        QCOMPARE(lcnError(image, {.radius = 20, .floor = 1}), "");
    }

    void lcnOfFlatDataIsZero() {
        for (const QString radius : {"4", "11", "64"})
            for (const float level : {0.1F, 201.0F, 65535.0F})
                VERIFY_CLOSE(compute(recipeOf("lcn radius=" + radius), imageOf({70, 30, 3}, {level})),
                             imageOf({70, 30, 3}, {0}));
    }

    void lcnContainsNonFiniteValues() {
        QCOMPARE(lcnError(withSpecials(noise({60, 40, 3}, SampleType::F32)), {2}), "");
        const Image wide = noise({400, 9, 1}, SampleType::F32);
        wide.plane<float>()[3] = NAN;
        QCOMPARE(lcnError(wide, {48}), "");
    }

    void whitenAndStandardize() {
        for (int turn = 0; const Shape& shape : awkwardShapes)
            for (const SampleType type : types) {
                const double low = type == SampleType::U8 ? 0 : 29995;
                std::vector<Image> set(7);
                for (Image& image : set)
                    image = noise(shape, type, ++turn, low, type == SampleType::U8 ? 256 : 30006);
                const std::vector<Array> all(set.begin(), set.end());
                const auto ours = [&](const QString& text) { return compute(fittedOn(recipeOf(text), set), set[1]); };
                VERIFY_CLOSE(ours("whiten"), reference::whiten(set[1], all), 1e-4);
                VERIFY_CLOSE(ours("standardize"), reference::standardize(set[1], {set[1]}, true), 1e-4);
                VERIFY_CLOSE(ours("standardize over=channel"), reference::standardize(set[1], {set[1]}, false), 1e-4);
                VERIFY_CLOSE(ours("standardize over=set"), reference::standardize(set[1], all, false), 1e-4);
            }
    }

    void whitenMixedTypesAndGray() {
        const std::vector set{noise({35, 3, 3}), noise({35, 3, 1}, SampleType::U8, 2),
                              noise({35, 3, 3}, SampleType::U16, 3), noise({35, 3, 3}, SampleType::F32, 4)};
        VERIFY_CLOSE(compute(fittedOn(Recipe("whiten"), set), set[0]),
                     reference::whiten(set[0], {set.begin(), set.end()}), 1e-4);
    }

    void whitenALongBrightSet() {
        std::vector<Image> set(700);
        for (int seed = 0; Image & image : set)
            image = noise({37, 1, 1}, SampleType::U8, ++seed, 254, 256);
        set[0].plane<std::uint8_t>()[0] = 0;
        VERIFY_CLOSE(compute(fittedOn(Recipe("whiten"), set), set[0]),
                     reference::whiten(set[0], {set.begin(), set.end()}), 1e-4);
    }

    void whitenWhenTypesAndScalesChangeBetweenLots() {
        constexpr Shape shape{2101, 1, 2};
        const std::vector set{noise(shape), noise(shape, SampleType::U8, 2).scaledBy(0.5),
                              noise(shape, SampleType::U16, 3), noise(shape, SampleType::U8, 4),
                              noise(shape, SampleType::U8, 5)};
        const Recipe recipe("whiten");
        const auto fitter = recipe.method().fitter(recipe.values(), shape);
        for (const Image& image : set)
            fitter->add({&image, 1});
        VERIFY_CLOSE(compute(recipe.withStatistics(std::make_shared<Statistics>(fitter->finish(), 5, shape)), set[0]),
                     reference::whiten(set[0], {set.begin(), set.end()}), 1e-4);
    }

    void aFinishedFitterStartsAfresh() {
        constexpr Shape shape{35, 9, 3};
        const std::vector first{noise(shape), noise(shape, SampleType::F32, 2)};
        const std::vector second{noise(shape, SampleType::U8, 3), noise(shape, SampleType::U8, 4)};
        for (const Recipe& recipe : {Recipe("whiten"), recipeOf("standardize over=set"), recipeOf("zca patch=3")}) {
            const auto tableAfter = [&](std::initializer_list<std::span<const Image>> sets) {
                const auto fitter = recipe.method().fitter(recipe.values(), shape);
                Image table;
                for (const auto set : sets) {
                    fitter->add(set);
                    table = fitter->finish();
                }
                return table;
            };
            VERIFY_CLOSE(tableAfter({first, second, second}), tableAfter({second}));
        }
    }

    void standardizeIgnoresNonFiniteValues() {
        const Image image = withSpecials(noise({1500, 3, 2}, SampleType::F32));
        VERIFY_CLOSE(compute(Recipe("standardize"), image), reference::standardize(image, {image}, true), 1e-4);
    }

    void zca() {
        for (const int patch : {1, 3, 5}) {
            const std::vector set{noise({141, 7, 3}), noise({2, 13, 3}, SampleType::F32, 2)};
            VERIFY_CLOSE(compute(fittedOn(Recipe("zca").with({{"patch", 1.0 * patch}}), set), set[0]),
                         reference::zca(set[0], {set.begin(), set.end()}, patch, 0.01), 1e-4);
        }
    }

    void quantizeRoundsAndClamps() {
        const std::vector<float> row{-5, 0, 0.49F, 0.5F, 127.49F, 254.5F, 255, 1e30F, NAN, INFINITY, -INFINITY};
        std::vector<std::uint16_t> levels(row.size());
        quantize(row.data(), 11, {0, 255}, 255, levels.data());
        QCOMPARE(levels, (std::vector<std::uint16_t>{0, 0, 0, 1, 127, 255, 255, 255, 0, 255, 0}));
        quantize(row.data(), 2, {7, 7}, 65535, levels.data());
        QCOMPARE(levels[1], 32768);
    }

    void reduceIsAnAreaAverage() {
        const Image image = noise({1331, 41, 2}, SampleType::F32, 1, -9, 9);
        const Array values(image);
        for (const QSize size : {QSize(1331, 41), QSize(1330, 40), QSize(400, 13), QSize(97, 3), QSize(1, 1)}) {
            Extent extent;
            VERIFY_CLOSE(reduce(valuesOf(image), {size, {QPoint(), size}}, {}, &extent),
                         reference::areaAverage(values, size.width(), size.height()), 1e-5);
            QCOMPARE(extent.least, std::ranges::min(values.values));
            QCOMPARE(extent.greatest, std::ranges::max(values.values));
        }
    }

    void summaryCountsEveryValue() {
        const ChannelSummary summary =
            summarize(valuesOf(imageOf({600, 7, 1}, {-2, 0, 1, 3, NAN, INFINITY})), {0, 1}).at(0);
        QCOMPARE(summary.histogram[0], 1400);
        QCOMPARE(summary.histogram[255], 1400);
        QCOMPARE(summary.clipped, 1400);
        QCOMPARE(summary.nonFinite, 1400);
        QCOMPARE(summary.extent.least, -2);
        QCOMPARE(summary.extent.greatest, 3);
        QVERIFY(std::abs(summary.moments.mean - 0.5) < 1e-6);
        QVERIFY(std::abs(summary.moments.deviation() - std::sqrt(3.25)) < 1e-6);
    }

    void largeResultsAreStoredWhole() {
        const Image image = noise({1499, 751, 3});
        const Image result = compute(Recipe("none"), image);
        QVERIFY(std::equal(result.plane<float>(), result.plane<float>(3), image.plane<std::uint8_t>()));
    }

    void resultsDoNotDependOnThreads() {
        const Image image = noise({150, 300, 3}, SampleType::F32);
        for (const char* text : {"lrn region=within", "lcn", "lcn radius=60", "standardize", "zca patch=3"}) {
            const auto on = [&](int threads) {
                return tbb::task_arena(threads).execute([&] { return compute(recipeOf(text), image); });
            };
            VERIFY_CLOSE(on(1), on(2));
        }
    }
};

QTEST_GUILESS_MAIN(KernelsTest)
#include "kernels_test.moc"
