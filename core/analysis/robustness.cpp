#include "core/analysis/robustness.h"

#include "core/engine/prepare.h"
#include "core/image/error.h"
#include "core/image/mat.h"
#include "core/kernels/moments.h"
#include "core/kernels/samples.h"

#include <cmath>

namespace normscope {
namespace {

struct Disturbance {
    const char* name;
    /// Changes one channel of an image whose contrast is given.
    void (*apply)(cv::Mat1f& plane, int channel, double contrast);
};

constexpr std::array disturbances{
    Disturbance{"Exposure × 0.7", [](cv::Mat1f& plane, int, double) { plane *= 0.7; }},
    Disturbance{"Offset + 0.25 contrast", [](cv::Mat1f& plane, int, double contrast) { plane += 0.25 * contrast; }},
    Disturbance{"Colour cast × 1, 0.85, 0.7",
                [](cv::Mat1f& plane, int channel, double) { plane *= 1 - 0.15 * (channel % 3); }},
    Disturbance{"Uneven lighting × 0.5 … 1",
                [](cv::Mat1f& plane, int, double) {
                    cv::Mat1f ramp(1, plane.cols);
                    for (int x = 0; x < plane.cols; ++x)
                        ramp(x) = static_cast<float>(0.5 + 0.5 * (x + 0.5) / plane.cols);
                    for (int y = 0; y < plane.rows; ++y)
                        cv::multiply(plane.row(y), ramp, plane.row(y));
                }},
    Disturbance{"Noise of 0.05 contrast", [](cv::Mat1f& plane, int channel, double contrast) {
                    cv::Mat1f noise(plane.size());
                    cv::RNG(channel + 1).fill(noise, cv::RNG::NORMAL, 0, 0.05 * contrast);
                    plane += noise;
                }}};

/// The root mean square of the channels' deviations, or with `aboutZero` of the values themselves.
double spreadOf(const Image& image, bool aboutZero) {
    double squares = 0;
    for (const Moments& channel : momentsOf(image))
        squares += std::pow(channel.deviation(), 2) + (aboutZero ? std::pow(channel.mean, 2) : 0);
    return std::sqrt(squares / image.shape().channels);
}

double changeOf(const Field& after, const Image& before) {
    return spreadOf(evaluate(difference(after, valuesOf(before))), true);
}

/// Adds one page's ratios to the running means, by disturbance and recipe. Those that say nothing are left out.
void measurePage(const Page& page, const std::vector<Recipe>& recipes, std::vector<std::vector<Moments>>& means) {
    const double contrast = spreadOf(page.image, false);
    std::any memo;
    const auto outputOf = [&](const Page& input, const Recipe& recipe) {
        return runMethod(prepare(input, recipe), recipe, memo).output;
    };
    std::vector<Image> clean(recipes.size());
    std::ranges::transform(recipes, clean.begin(),
                           [&](const Recipe& recipe) { return evaluate(outputOf(page, recipe)); });

    for (std::size_t d = 0; d < disturbances.size(); ++d) {
        const Page disturbed{evaluate(valuesOf(page.image)), {}, page.encoding};
        for (int c = 0; cv::Mat1f plane : matsOf(disturbed.image))
            disturbances[d].apply(plane, c++, contrast);
        const double given = changeOf(valuesOf(disturbed.image), page.image) / contrast;
        for (std::size_t r = 0; r < recipes.size(); ++r) {
            const double left = changeOf(outputOf(disturbed, recipes[r]), clean[r]) / spreadOf(clean[r], false);
            if (std::isfinite(left / given))
                means[d][r].add({1, left / given, 0});
        }
    }
}

QString csvField(QString text) {
    return '"' + text.replace('"', "\"\"").replace(u'\u00a0', ' ') + '"';
}

} // namespace

QString RobustnessTable::csv() const {
    QString text = "disturbance";
    for (const QString& recipe : recipes)
        text += ',' + csvField(recipe);
    for (qsizetype d = 0; d < disturbances.size(); ++d) {
        text += '\n' + csvField(disturbances[d]);
        for (const double value : survival[d])
            text += ',' + (std::isnan(value) ? "" : roundedText(value));
    }
    return text + '\n';
}

RobustnessTable measureRobustness(const std::vector<Recipe>& recipes, std::span<const Input> inputs, PageStore& store,
                                  const Observer& observer) {
    RobustnessTable table;
    std::vector<Recipe> ready;
    for (const Recipe& recipe : recipes) {
        ready.push_back(fitted(recipe, inputs, MixedSizes::ResizeToCommonest, store, observer));
        table.recipes << recipe.caption();
    }
    std::vector means(disturbances.size(), std::vector<Moments>(recipes.size()));
    for (int done = 0; const Input& input : inputs) {
        try {
            measurePage(store.page(input, 0), ready, means);
            ++table.images;
        } catch (const std::exception& failure) {
            observer.failure(input.path, messageOf(failure));
        }
        observer.progress("Measuring", ++done, static_cast<int>(inputs.size()));
    }
    for (std::size_t d = 0; d < disturbances.size(); ++d) {
        table.disturbances << disturbances[d].name;
        Numbers& row = table.survival.emplace_back();
        for (const Moments& mean : means[d])
            row.push_back(mean.count > 0 ? mean.mean : std::nan(""));
    }
    return table;
}

} // namespace normscope
