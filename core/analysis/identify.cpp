#include "core/analysis/identify.h"

#include "core/analysis/lrn_curve.h"
#include "core/image/error.h"
#include "core/kernels/samples.h"
#include "core/methods/method.h"

#include <QFileInfo>

#include <cmath>
#include <random>

namespace normscope {
namespace {

constexpr int widestAcross = 65;
constexpr int widestWithin = 31;
constexpr int widestLopsided = 9;
/// A result kept as float16 is still within this.
constexpr double matchingError = 1e-3;

struct Sample {
    Image image;
    int channel;
    int pixel;
    double suppression;
};

/// A fixed scatter of the samples that tell something: non-zero, with an output of the same sign.
std::vector<Sample> samplesOf(Reader& input, Reader& output) {
    constexpr std::size_t wanted = 1000;
    std::mt19937 random(1); // NOLINT(cert-msc*): the answer must be repeatable.
    std::vector<Sample> samples;
    std::size_t seen = 0;
    for (int page = 0; page < input.info().pages && seen < wanted; ++page) {
        const Image x = input.read(page).image;
        const Image y = output.read(page).image;
        for (int c = 0; c < x.shape().channels; ++c)
            for (int pixel = 0; pixel < x.shape().pixels(); ++pixel) {
                const double ratio = x.value(c, pixel) / y.value(c, pixel);
                if (!(ratio > 0) || std::isinf(ratio))
                    continue;
                if (const std::size_t slot = random() % ++seen; samples.size() < wanted)
                    samples.push_back({x, c, pixel, std::log(ratio)});
                else if (slot < wanted)
                    samples[slot] = {x, c, pixel, std::log(ratio)};
            }
    }
    return samples;
}

/// Simplest first: the windows that frameworks have, then small ones that lean to one side.
std::vector<LrnForm> candidateWindows(const Shape& shape) {
    std::vector<LrnForm> windows;
    for (const bool within : {false, true}) {
        const int extent = within ? std::max(shape.width, shape.height) : shape.channels;
        for (int size = 1; size <= std::min(within ? widestWithin : widestAcross, 2 * extent - 1); ++size) {
            windows.push_back({size, size / 2, within});
            if (size % 2 == 0)
                windows.push_back({size, size / 2 - 1, within});
        }
    }
    for (int size = 3; size <= std::min(widestLopsided, shape.channels); ++size)
        for (int before = 0; before < size; ++before)
            if (before != size / 2 && before != (size - 1) / 2)
                windows.push_back({size, before, false});
    return windows;
}

std::vector<Observation> observe(const LrnForm& window, const std::vector<Sample>& samples) {
    std::vector<Observation> observations;
    for (const Sample& sample : samples)
        if (const double energy = window.energyAt(sample.image, sample.channel, sample.pixel); std::isfinite(energy))
            observations.push_back({energy, sample.suppression});
    return observations;
}

LrnForm nearestForm(const Shape& shape, const std::vector<Sample>& samples) {
    const std::vector<LrnForm> windows = candidateWindows(shape);
    std::vector<double> residuals(windows.size(), HUGE_VAL);
    parallelFor(static_cast<int>(windows.size()), [&](int index) {
        if (const std::vector<Observation> observations = observe(windows[index], samples); !observations.empty())
            residuals[index] = fitCurve(observations).residual(observations);
    });
    const double least = std::ranges::min(residuals);
    if (std::isinf(least))
        return {.beta = 0.75};
    LrnForm form = windows[std::ranges::find_if(residuals, [&](double each) { return each <= 1.02 * least + 1e-9; }) -
                           residuals.begin()];
    const std::vector<Observation> observations = observe(form, samples);
    const LrnCurve curve = roundedCurve(fitCurve(observations), observations);
    form.a = curve.a;
    form.beta = curve.beta;
    form.k = curve.k;
    return form;
}

/// Relative to each value, or to a thousandth of the largest where that is more.
double largestError(const Field& computed, const Image& given) {
    const Image ours = evaluate(computed);
    const Image theirs = evaluate(valuesOf(given));
    const std::span a(ours.plane<float>(), ours.shape().samples());
    const std::span b(theirs.plane<float>(), a.size());
    double peak = 1e-30;
    for (const double value : b)
        peak = std::isfinite(value) ? std::max(peak, std::abs(value)) : peak;
    double largest = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const bool finite = std::isfinite(a[i]) && std::isfinite(b[i]);
        const double error = finite ? std::abs(a[i] - b[i]) / std::max<double>(std::abs(b[i]), peak / 1000)
                             : a[i] == 0 || std::isfinite(a[i]) == std::isfinite(b[i]) ? 0
                                                                                       : 1;
        largest = std::max(largest, error);
    }
    return largest;
}

std::unique_ptr<Reader> opened(const Input& input) {
    try {
        return openReader(input);
    } catch (const Error& failure) {
        throw Error(QFileInfo(input.path).fileName() + ": " + messageOf(failure));
    }
}

bool isNear(double a, double b) {
    return std::abs(a - b) <= 0.01 * std::max(a, b);
}

QString coefficientSlip(const LrnForm& expected, const LrnForm& found) {
    const double ratio = found.a / expected.a;
    const double terms = std::pow(expected.size, expected.within ? 2 : 1);
    if (isNear(ratio, terms))
        return "alpha was not divided by size";
    if (isNear(ratio, 1 / terms))
        return "alpha was divided by size once too often";
    if (isNear(ratio, 255 * 255) || isNear(1 / ratio, 255 * 255))
        return "the coefficient is off by 255², as between 0–1 and 0–255 inputs";
    return withNumbers("the coefficient is %1, not %2", {found.a, expected.a});
}

Identification identifyAsLaidOut(const Input& input, const Input& output) {
    const std::unique_ptr<Reader> x = opened(input);
    const std::unique_ptr<Reader> y = opened({output.path, output.layout.isEmpty() ? x->info().layout : output.layout});
    const Shape shape = x->info().shape;
    if (y->info().shape != shape || y->info().pages != x->info().pages)
        throw Error("the input and the output differ in shape");
    const std::vector<Sample> samples = samplesOf(*x, *y);

    Identification found{nearestForm(shape, samples)};
    for (int page = 0; page < x->info().pages; ++page)
        found.maxError =
            std::max(found.maxError, largestError(found.form.outputs(x->read(page).image), y->read(page).image));
    double effect = 0;
    if (!samples.empty()) {
        const auto [least, most] = std::ranges::minmax(samples, {}, &Sample::suppression);
        effect = most.suppression - least.suppression;
    }
    // A fit that leaves most of a faint effect unexplained is no match, however small its error.
    found.match = !samples.empty() && found.maxError <= std::min(matchingError, 0.1 * effect + 1e-5);
    if (samples.size() < 16 || effect < 0.01)
        found.remarks << "The gain hardly varies in this data, so other settings fit too; try more or larger values.";
    if (!found.form.within && found.form.size >= 2 * shape.channels - 1)
        found.remarks << "The window spans every channel, so any larger size with this coefficient fits too.";
    return found;
}

} // namespace

Identification identify(const Input& input, const Input& output) {
    Identification found = identifyAsLaidOut(input, output);
    const QString guessed = input.layout.isEmpty() && !found.match ? opened(input)->info().layout : "";
    if (guessed.contains('c')) {
        const QString other = guessed.chopped(3) + (guessed.endsWith('c') ? "chw" : "hwc");
        if (Identification turned = identifyAsLaidOut({input.path, other}, output); turned.match) {
            turned.remarks << QString("It fits with the axes %1, not %2 as their lengths suggest.").arg(other, guessed);
            return turned;
        }
    }
    return found;
}

QStringList slipsBetween(const LrnForm& expected, const LrnForm& found) {
    QStringList slips;
    if (found.within != expected.within)
        slips << (found.within ? "it sums within a channel, not across channels"
                               : "it sums across channels, not within one");
    if (found.size == 2 * expected.size + 1)
        slips << "size was passed as TensorFlow's depth_radius";
    else if (expected.size == 2 * found.size + 1)
        slips << "TensorFlow's depth_radius was passed as size";
    else if (found.size != expected.size)
        slips << QString("size is %1, not %2").arg(found.size).arg(expected.size);
    else if (found.before != expected.before)
        slips << (found.size % 2 == 0 ? "the even window lies on the other side, as between PyTorch and ONNX"
                                      : "the window is not centred");
    if (!isNear(found.a, expected.a))
        slips << coefficientSlip(expected, found);
    if (!isNear(found.beta, expected.beta))
        slips << withNumbers("beta is %1, not %2", {found.beta, expected.beta});
    if (!isNear(found.k, expected.k))
        slips << (found.k == 1 ? "k was left at 1" : withNumbers("k is %1, not %2", {found.k, expected.k}));
    return slips;
}

QString describe(const Identification& identification) {
    const LrnForm& form = identification.form;
    QStringList lines{
        QString("%1 (largest relative error %2):")
            .arg(identification.match ? "Match" : "No LRN fits. The nearest", roundedText(identification.maxError, 2)),
        withNumbers("y = x · (%1 + %2 · Σx²)^−%3", {form.k, form.a, form.beta}),
        QString("size %1, from c − %2 to c + %3, %4")
            .arg(form.size)
            .arg(form.before)
            .arg(form.size - 1 - form.before)
            .arg(form.within ? "within a channel" : "across channels")};
    return (lines + identification.remarks).join('\n');
}

} // namespace normscope
