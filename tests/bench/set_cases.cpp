#include "core/engine/prepare.h"
#include "core/image/mat.h"
#include "core/kernels/samples.h"
#include "tests/bench/bench.h"

#include <opencv2/imgproc.hpp>

namespace normscope::bench {
namespace {

constexpr Shape shape{1920, 1080, 3};

/// Sixteen images at a time, as a batch hands them over.
Recipe fittedOn(const Recipe& recipe, std::span<const Image> images, Fitter& fitter) {
    for (std::size_t first = 0; first < images.size(); first += 16)
        fitter.add(images.subspan(first, std::min<std::size_t>(16, images.size() - first)));
    return recipe.withStatistics(std::make_shared<Statistics>(fitter.finish(), static_cast<int>(images.size()), shape));
}

std::unique_ptr<Fitter> fitterOf(const Recipe& recipe) {
    return recipe.method().fitter(recipe.values(), shape);
}

/// Streams the set as ours does. Float sums are exact for this many 8-bit images.
void openCvWhiten(const std::vector<Image>& images, const Image& mean, const Image& gain, const Image& out) {
    const auto forEachBand = [](const std::function<void(const std::function<cv::Mat(const Image&)>&)>& work) {
        inBands(shape, [&](cv::Range rows) {
            for (int c = 0; c < shape.channels; ++c)
                work([&](const Image& image) { return matOf(image, c).rowRange(rows); });
        });
    };
    forEachBand([&](const auto& band) {
        band(mean).setTo(0);
        band(gain).setTo(0);
    });
    for (const Image& image : images)
        forEachBand([&](const auto& band) {
            cv::accumulate(band(image), band(mean));
            cv::accumulateSquare(band(image), band(gain));
        });
    const double share = 1.0 / static_cast<double>(images.size());
    forEachBand([&](const auto& band) {
        band(mean) *= share;
        cv::sqrt(cv::max(band(gain) * share - band(mean).mul(band(mean)), 1e-8), band(gain));
        cv::divide(1, band(gain), band(gain));
    });
    for (const Image& image : images)
        forEachBand([&](const auto& band) {
            cv::subtract(band(image), band(mean), band(out), {}, CV_32F);
            cv::multiply(band(out), band(gain), band(out));
        });
}

Timing whiten() {
    std::vector<Image> images(64);
    for (int index = 0; Image & image : images)
        image = photograph(shape, SampleType::U8, index++);
    Image ours;
    const std::array<Image, 3> buffers{{{shape, SampleType::F32}, {shape, SampleType::F32}, {shape, SampleType::F32}}};
    const std::unique_ptr<Fitter> fitter = fitterOf(Recipe("whiten"));
    const auto fitAndApply = [&] {
        const Recipe recipe = fittedOn(Recipe("whiten"), images, *fitter);
        std::any memo;
        for (const Image& image : images)
            evaluate(runMethod({image}, recipe, memo).output, ours);
    };
    Timing timing = race(fitAndApply, "opencv", [&] { openCvWhiten(images, buffers[0], buffers[1], buffers[2]); });
    requireAgreement(ours, buffers[2], 1e-3);
    return timing;
}

/// Times a recipe on one photograph against a peer that fills an image of the given type.
Timing single(const Recipe& recipe, const Image& input, SampleType type,
              const std::function<void(const Image&)>& peer) {
    Image ours;
    const Image theirs(shape, type);
    Timing timing = race(ourWork(input, recipe, ours), "opencv", [&] { peer(theirs); });
    requireAgreement(ours, theirs, 1e-4);
    return timing;
}

Timing standardize() {
    const Image input = photograph(shape, SampleType::U8);
    return single(Recipe("standardize").with({{"over", QString("channel")}}), input, SampleType::F32,
                  [&](const Image& out) {
                      parallelFor(shape.channels, [&](int c) {
                          cv::Scalar mean;
                          cv::Scalar deviation;
                          cv::meanStdDev(matOf(input, c), mean, deviation);
                          matOf(input, c).convertTo(matOf(out, c), CV_32F, 1 / deviation[0], -mean[0] / deviation[0]);
                      });
                  });
}

/// Applying only: the filters are the same for both.
Timing zca() {
    const Image input = photograph(shape, SampleType::U8);
    const Recipe recipe = fittedOn(Recipe("zca"), {&input, 1}, *fitterOf(Recipe("zca")));
    const Image table = recipe.method().python(recipe.values(), recipe.statistics()->table(), Target::NumPy).table;
    const cv::Mat1d rows = matOf(table);
    const Image centred(shape, SampleType::F32);
    return single(recipe, input, SampleType::F32, [&](const Image& out) {
        parallelFor(3, [&](int c) { matOf(input, c).convertTo(matOf(centred, c), CV_32F, 1, -rows(c, 0)); });
        parallelFor(Pieces{shape.height, 54}, [&](Span band) {
            thread_local cv::Mat part;
            for (int pair = 0; pair < 9; ++pair) {
                cv::Mat sum = matOf(out, pair / 3).rowRange(band.first, band.end());
                const cv::Mat kernel = rows.row(pair / 3).colRange(1 + pair % 3 * 25, 26 + pair % 3 * 25).reshape(1, 5);
                cv::filter2D(matOf(centred, pair % 3).rowRange(band.first, band.end()), pair % 3 == 0 ? sum : part,
                             CV_32F, kernel);
                if (pair % 3 != 0)
                    sum += part;
            }
        });
    });
}

Timing clahe() {
    const Image input = photograph(shape, SampleType::U8);
    const cv::Ptr<cv::CLAHE> equalizer = cv::createCLAHE(2, {8, 8});
    cv::Mat pixels;
    std::vector<cv::Mat> lab;
    return single(Recipe("clahe"), input, SampleType::U8, [&](const Image& out) {
        cv::merge(matsOf(input), pixels);
        cv::cvtColor(pixels, pixels, cv::COLOR_RGB2Lab);
        cv::split(pixels, lab);
        equalizer->apply(lab[0], lab[0]);
        cv::merge(lab, pixels);
        cv::cvtColor(pixels, pixels, cv::COLOR_Lab2RGB);
        cv::split(pixels, matsOf(out).data());
    });
}

} // namespace

void addSetCases(Cases& cases) {
    cases.insert(cases.end(), {{"whiten-64x1080p", whiten},
                               {"standardize-1080p", standardize},
                               {"zca-1080p-p5", zca},
                               {"clahe-1080p", clahe}});
}

} // namespace normscope::bench
