#include "core/image/error.h"
#include "core/kernels/moments.h"
#include "core/kernels/samples.h"
#include "core/methods/method.h"

#include <atomic>

namespace normscope {
namespace {

/// Its table is a plane of means for each channel, and then a plane of deviations for each. They are floats
/// where that is accurate enough, which halves the memory and the time of applying them.
class PixelMoments : public Fitter {
public:
    explicit PixelMoments(Shape shape)
        : shape_(shape), table_(shape.withChannels(2 * shape.channels), SampleType::F64) {}

    void add(std::span<const Image> images) override {
        // All the images pass over a piece of the table while it is in the cache.
        forEachPiece([&](int c, Span pixels, double* mean, double* squares) {
            if (count_ == 0) {
                std::fill_n(mean, pixels.count, 0.0);
                std::fill_n(squares, pixels.count, 0.0);
            }
            updateMoments(images, c, pixels, count_, mean, squares);
        });
        count_ += static_cast<int>(images.size());
    }

    Image finish() override {
        if (count_ < 2)
            throw UsageError(
                "whitening needs at least two images, because it compares each pixel across the set; add more");
        std::atomic floatsServe = true;
        forEachPiece([&](int, Span pixels, double* mean, double* squares) {
            if (!toDeviations(mean, squares, pixels.count, count_))
                floatsServe = false;
        });
        return floatsServe ? evaluate(valuesOf(table_)) : table_;
    }

private:
    void forEachPiece(const std::function<void(int, Span, double*, double*)>& use) const {
        parallelFor(Pieces{shape_.pixels(), 32768}, [&](Span job) {
            for (int c = 0; c < shape_.channels; ++c)
                for (int first = job.first; first < job.end(); first += 1024)
                    use(c, {first, std::min(1024, job.end() - first)}, table_.plane<double>(c) + first,
                        table_.plane<double>(shape_.channels + c) + first);
        });
    }

    Shape shape_;
    Image table_;
    int count_ = 0;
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
                               standardizeSamples(image, c, pixels, table, static_cast<float>(epsilon), out[c]);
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
            .fitter = [](const Values&, Shape shape) { return std::make_unique<PixelMoments>(shape); },
            .python = python};
}

} // namespace normscope
