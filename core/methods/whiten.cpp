#include "core/image/error.h"
#include "core/kernels/pixel_moments.h"
#include "core/kernels/samples.h"
#include "core/methods/method.h"

#include <array>
#include <atomic>
#include <utility>

namespace normscope {
namespace {

/// Its table is a plane of means for each channel, and then a plane of deviations for each. They are floats
/// where that is accurate enough, which halves the memory and the time of applying them.
class PixelFitter : public Fitter {
public:
    explicit PixelFitter(Shape shape) : shape_(shape) {}

    void add(std::span<const Image> images) override {
        const bool bytes =
            !images.empty() && images.size() <= mostSummed && std::ranges::all_of(images, [&](const Image& image) {
                return image.type() == SampleType::U8 && image.scale() == images[0].scale();
            });
        if (!bytes || summed_ + images.size() > mostSummed || (summed_ > 0 && images[0].scale() != scale_))
            mergeSums();
        // All the images pass over a piece of the table while it is in the cache.
        if (bytes) {
            allocate(floats_, SampleType::F32);
            forEachRun(
                [&](int c, Span pixels) { sumBytes(images, c, pixels, summed_, runOf<float>(floats_, c, pixels)); });
            summed_ += static_cast<int>(images.size());
            scale_ = images[0].scale();
        } else {
            allocate(doubles_, SampleType::F64);
            forEachRun([&](int c, Span pixels) {
                updateMoments(images, c, pixels, merged_, runOf<double>(doubles_, c, pixels));
            });
            merged_ += static_cast<int>(images.size());
        }
    }

    Image finish() override {
        if (merged_ + summed_ < 2)
            throw UsageError(
                "whitening needs at least two images, because it compares each pixel across the set; add more");
        std::atomic floatsServe = true;
        forEachResult([&](int, Span pixels, MomentRuns<double> result) {
            if (!fitsFloats(result, pixels.count))
                floatsServe = false;
        });
        const Image table =
            floatsServe ? stored<float>(floats_, SampleType::F32) : stored<double>(doubles_, SampleType::F64);
        merged_ = summed_ = 0;
        return table;
    }

private:
    static constexpr int runLength = 2048;

    void allocate(Image& table, SampleType type) const {
        table.reallocate(shape_.withChannels(2 * shape_.channels), type);
    }

    template <class T>
    MomentRuns<T> runOf(const Image& table, int channel, Span pixels) const {
        return {table.plane<T>(channel) + pixels.first, table.plane<T>(shape_.channels + channel) + pixels.first};
    }

    void forEachRun(const std::function<void(int, Span)>& use) const {
        parallelFor(Pieces{shape_.pixels(), 16 * runLength}, [&](Span job) {
            for (int c = 0; c < shape_.channels; ++c)
                forEachPiece(job, runLength, [&](Span pixels) { use(c, pixels); });
        });
    }

    void mergeSums() {
        if (summed_ == 0)
            return;
        allocate(doubles_, SampleType::F64);
        forEachRun([&](int c, Span pixels) {
            mergeBytes({runOf<float>(floats_, c, pixels), summed_, scale_}, pixels.count, merged_,
                       runOf<double>(doubles_, c, pixels));
        });
        merged_ += std::exchange(summed_, 0);
    }

    /// The means and deviations, made afresh each time so that they need no table of their own.
    void forEachResult(const std::function<void(int, Span, MomentRuns<double>)>& use) const {
        forEachRun([&](int c, Span pixels) {
            std::array<double, runLength> means;
            std::array<double, runLength> squares;
            const MomentRuns result{means.data(), squares.data()};
            if (merged_ > 0)
                runOf<double>(doubles_, c, pixels).copyTo(result, pixels.count);
            if (summed_ > 0)
                mergeBytes({runOf<float>(floats_, c, pixels), summed_, scale_}, pixels.count, merged_, result);
            toDeviations(squares.data(), pixels.count, merged_ + summed_);
            use(c, pixels, result);
        });
    }

    template <class T>
    Image stored(Image& table, SampleType type) const {
        allocate(table, type);
        forEachResult([&](int c, Span pixels, MomentRuns<double> result) {
            result.copyTo(runOf<T>(table, c, pixels), pixels.count);
        });
        return table;
    }

    Shape shape_;
    Image floats_; ///< Exact sums over the latest `summed_` images, all of bytes with `scale_`.
    int summed_ = 0;
    double scale_ = 1;
    Image doubles_; ///< The moments of the `merged_` before them.
    int merged_ = 0;
};

Result run(const Task& task) {
    const Image image = task.page.image;
    const Image table = task.statistics;
    const Shape shape = table.shape().withChannels(table.shape().channels / 2);
    if (table.shape().channels % 2 != 0)
        throw Error("the statistics are not those of whiten");
    requireChannels(image, shape.channels);
    if (image.shape().withChannels(shape.channels) != shape)
        throw Error(QString("it is %1, but the statistics are for %2; use --resize %3x%4")
                        .arg(image.shape().sizeText(), shape.sizeText())
                        .arg(shape.width)
                        .arg(shape.height));

    const double epsilon = std::max(task.values.number("epsilon"), 1e-37);
    const Field output{shape, [=](Span pixels, Rows out) {
                           for (int c = 0; c < shape.channels; ++c)
                               standardizeSamples(image, c, pixels, table, static_cast<float>(epsilon), out.row(c));
                       }};
    const auto explain = [=](QPoint at, int channel) {
        const int pixel = shape.indexOf(at.x(), at.y());
        const double x = image.value(channel % image.shape().channels, pixel);
        const double mean = table.value(channel, pixel);
        const double deviation = table.value(shape.channels + channel, pixel);
        return Explanation{
            {{"x", "", x},
             {"mean", "of this pixel over the set", mean},
             {"std", "of this pixel over the set", deviation},
             {"y", withNumbers("(%1 − %2) / max(%3, %4)", {x, mean, deviation, epsilon}), output.at(pixel)[channel]}},
            {at, at},
            {channel, 1}};
    };
    return {output,
            {valuesOf(table.channels(0, shape.channels)), valuesOf(table.channels(shape.channels, shape.channels))},
            explain};
}

std::vector<Hint> hints(const Values&, const Facts& facts) {
    if (facts.setSize == 2)
        return {{"", "With only two images, every value is −1, 0 or +1. Add more."}};
    return {};
}

PythonCode python(const Values&, const Image& statistics, Target target) {
    return {target == Target::NumPy ? R"(def whiten(x: Array, table: Array) -> Array:
    mean, std = np.split(table.transpose(1, 2, 0), 2, axis=2)
    return (x - mean) / np.maximum(std, EPSILON)
)"
                                    : R"(def whiten(x: Tensor, table: Tensor) -> Tensor:
    mean, std = table.chunk(2)
    return (x - mean) / std.clamp(min=EPSILON)
)",
            statistics};
}

} // namespace

Method whitenMethod() {
    return {.name = "whiten",
            .title = "Whitening",
            .summary = "Simplified whitening: each pixel against the same pixel of the whole set",
            .parameters = {epsilonParameter()},
            .stages = {{"mean", "Mean image"}, {"deviation", "Deviation image"}},
            .needsOneSize = true,
            .formula = [](const Values&) { return "y = (x − mean) / max(std, ε)"; },
            .run = run,
            .hints = hints,
            .needsFit = [](const Values&) { return true; },
            .fitter = [](const Values&, Shape shape) { return std::make_unique<PixelFitter>(shape); },
            .python = python};
}

} // namespace normscope
