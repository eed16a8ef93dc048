#include "core/image/error.h"
#include "core/image/mat.h"
#include "core/kernels/convolve.h"
#include "core/kernels/patch_moments.h"
#include "core/kernels/samples.h"
#include "core/methods/method.h"

#include <cmath>

namespace normscope {
namespace {

/// Eigenvectors take time with the cube of a patch's length.
constexpr int longestPatch = 1024;

/// Its table is the patch covariance above one more row, which starts with the channel means.
class PatchFitter : public Fitter {
public:
    PatchFitter(int channels, int size) : channels_(channels), size_(size), moments_(channels, size) {}

    void add(std::span<const Image> images) override {
        for (const Image& image : images)
            moments_.add(image);
    }

    Image finish() override {
        const cv::Mat1d covariance = moments_.covariance();
        Image table({covariance.cols, covariance.rows + 1, 1}, SampleType::F64);
        cv::Mat1d rows = matOf(table);
        rows = 0;
        covariance.copyTo(rows.rowRange(0, covariance.rows));
        std::ranges::copy(moments_.means(), rows[covariance.rows]);
        moments_ = {channels_, size_};
        return table;
    }

private:
    int channels_;
    int size_;
    PatchMoments moments_;
};

std::unique_ptr<Fitter> fitter(const Values& values, Shape shape) {
    const int size = values.integer("patch");
    if (shape.channels > longestPatch / (size * size))
        throw UsageError(QString("a patch of %1 × %1 × %2 samples is over the limit of %3; choose a smaller patch")
                             .arg(size)
                             .arg(shape.channels)
                             .arg(longestPatch));
    return std::make_unique<PatchFitter>(shape.channels, size);
}

/// The eigenvectors, which a change of epsilon leaves as they are.
struct Spectrum {
    Image table;
    cv::Mat1d values;
    cv::Mat1d vectors; ///< As rows.
};

FilterBank filtersOf(const Values& values, const Image& table, Spectrum& spectrum) {
    const int size = values.integer("patch");
    const int length = table.shape().width;
    if (table.shape().height != length + 1 || length % (size * size) != 0)
        throw Error("the statistics were not fitted with this patch size");
    const cv::Mat1d rows = matOf(table);
    if (spectrum.table != table) {
        cv::eigen(rows.rowRange(0, length), spectrum.values, spectrum.vectors);
        spectrum.table = table;
    }
    const double damping = values.number("epsilon") * cv::mean(spectrum.values)[0];
    cv::Mat1d gains(length, 1);
    for (int i = 0; i < length; ++i) // A flat set has nothing to whiten.
        gains(i) = damping > 0 ? 1 / std::sqrt(std::max(spectrum.values(i), 0.0) + damping) : 0;

    const int channels = length / (size * size);
    FilterBank bank{size, {}, {rows[length], rows[length] + channels}};
    for (int c = 0; c < channels; ++c) {
        const cv::Mat1d row = spectrum.vectors.col(c * size * size + size * size / 2).mul(gains).t() * spectrum.vectors;
        bank.filters.emplace_back(row[0], row[0] + length);
    }
    return bank;
}

Result run(const Task& task) {
    const FilterBank bank = filtersOf(task.values, task.statistics, memoAs<Spectrum>(task.memo));
    const int channels = static_cast<int>(bank.filters.size());
    Image image = task.page.image;
    requireChannels(image, channels);
    if (image.shape().channels != channels) {
        const Image gray = image;
        image = Image(gray.shape().withChannels(channels), gray.type()).scaledBy(gray.scale());
        for (int c = 0; c < channels; ++c)
            matOf(gray).copyTo(matOf(image, c));
    }

    const Field output = convolve(image, bank);
    const Field centred{image.shape(), [=](Span pixels, Rows out) {
                            for (int c = 0; c < channels; ++c)
                                loadSamples(image, c, pixels, bank.levels[c] / image.scale(), image.scale(), out[c]);
                        }};
    const auto explain = [=](QPoint at, int channel) {
        const int pixel = image.shape().indexOf(at.x(), at.y());
        const int area = bank.size * bank.size;
        const double x = image.value(channel, pixel);
        const double weight = bank.filters[channel][channel * area + area / 2];
        const double own = weight * (x - bank.levels[channel]);
        const double y = output.at(pixel)[channel];
        return Explanation{{{"x", "", x},
                            {"own", withNumbers("%1 · (%2 − %3)", {weight, x, bank.levels[channel]}), own},
                            {"rest", QString("%1 weighted neighbours").arg(channels * area - 1), y - own},
                            {"y", withNumbers("%1 + %2", {own, y - own}), y}},
                           squareAround(at, bank.size / 2),
                           {0, channels}};
    };
    return {output, {centred}, explain};
}

PythonCode python(const Values& values, const Image& statistics, Target target) {
    Spectrum spectrum;
    const FilterBank bank = filtersOf(values, statistics, spectrum);
    const int length = statistics.shape().width;
    const Image table({length + 1, static_cast<int>(bank.filters.size()), 1}, SampleType::F64);
    cv::Mat1d rows = matOf(table);
    for (int c = 0; c < rows.rows; ++c) {
        rows(c, 0) = bank.levels[c];
        std::ranges::copy(bank.filters[c], rows[c] + 1);
    }
    return {target == Target::NumPy ? R"(def zca(x: Array, table: Array) -> Array:
    # A row of the table holds a channel's mean and then its filter.
    means = table[0, :, 0]
    filters = table[0, :, 1:].reshape(len(means), len(means), PATCH, PATCH)
    patches = np.lib.stride_tricks.sliding_window_view(pad(x - means, PATCH // 2, "reflect"), (PATCH, PATCH), (0, 1))
    return np.einsum("hwcij,ocij->hwo", patches, filters)
)"
                                    : R"(def zca(x: Tensor, table: Tensor) -> Tensor:
    # A row of the table holds a channel's mean and then its filter.
    means = table[0, :, 0].reshape(-1, 1, 1)
    filters = table[0, :, 1:].reshape(len(means), len(means), PATCH, PATCH)
    return F.conv2d(pad(x - means, PATCH // 2, "reflect"), filters)
)",
            table};
}

} // namespace

Method zcaMethod() {
    return {.name = "zca",
            .title = "ZCA",
            .summary = "ZCA whitening of patches, fitted on the set",
            .parameters = {{.key = "patch",
                            .kind = Kind::Integer,
                            .initial = 5.0,
                            .help = "The width of the patches",
                            .least = 1,
                            .most = 15,
                            .odd = true,
                            .slider = Slider{1, 15},
                            .refits = true},
                           {.key = "epsilon",
                            .kind = Kind::Real,
                            .initial = 0.01,
                            .help = "Damps weak components, as a share of the mean eigenvalue",
                            .strict = true,
                            .slider = Slider{1e-6, 10, true}}},
            .stages = {{"centred", "Centred x − mean"}},
            .scaleIsThePoint = true,
            .formula = [](const Values&) { return "y = U (Λ + ε·mean λ)<sup>−½</sup> U<sup>T</sup> (x − mean)"; },
            .run = run,
            .needsFit = [](const Values&) { return true; },
            .fitter = fitter,
            .python = python};
}

} // namespace normscope
