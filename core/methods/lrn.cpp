#include "core/methods/lrn.h"

#include "core/image/error.h"
#include "core/methods/method.h"

#include <cmath>

namespace normscope {
namespace {

bool ignoresK(const Values& values) {
    return values.is("convention", "caffe") && values.is("region", "within");
}

bool allowsSize(const Values& values) {
    return values.integer("size") % 2 == 1 || values.is("convention", "pytorch") || values.is("convention", "onnx");
}

void check(const Values& values) {
    if (!allowsSize(values))
        throw UsageError(QString("size must be odd in the %1 convention; pytorch and onnx have even sizes")
                             .arg(values.word("convention")));
}

QString formula(const Values& values) {
    const char* divisor = values.is("convention", "tensorflow") ? "" : values.is("region", "within") ? "/n²" : "/n";
    return QString("y = x · (%1 + α%2 · Σx²)<sup>−β</sup>").arg(ignoresK(values) ? "1" : "k", divisor);
}

Result run(const Task& task) {
    const LrnForm form = lrnFormOf(task.values);
    const Image image = task.page.image;
    const Field output = form.outputs(image);
    const auto explain = [=](QPoint at, int channel) {
        const int pixel = image.shape().indexOf(at.x(), at.y());
        const double x = image.value(channel, pixel);
        const double energy = form.energyAt(image, channel, pixel);
        const double gain = form.gainOf(energy);
        const Span channels = form.within ? Span{channel, 1} : form.window(channel, image.shape().channels);
        QStringList terms;
        for (int c = channels.first; c < channels.end(); ++c)
            terms << withNumbers(image.value(c, pixel) < 0 ? "(%1)" : "%1", {image.value(c, pixel)}) + "²";
        const QString sum = form.within          ? QString("%1 × %1 squares").arg(form.size)
                            : channels.count > 9 ? QString("%1 squares").arg(channels.count)
                                                 : terms.join(" + ");
        return Explanation{{{"x", "", x},
                            {"Σx²", sum, energy},
                            {"gain", withNumbers("(%1 + %2 · %3)^−%4", {form.k, form.a, energy, form.beta}), gain},
                            {"y", withNumbers("%1 · %2", {x, gain}), output.at(pixel)[channel]}},
                           form.within ? QRect(at - QPoint(form.before, form.before), QSize(form.size, form.size))
                                       : QRect(at, at),
                           channels};
    };
    return {output, {form.energies(image), form.gains(image)}, explain};
}

std::vector<Hint> warnings(const Values& values) {
    if (ignoresK(values))
        return {{"k", "Caffe ignores k within a channel, and uses 1."}};
    return {};
}

std::vector<Hint> hints(const Values& values, const Facts& facts) {
    const LrnForm form = lrnFormOf(values);
    std::vector<Hint> found;
    if (const int enough = 2 * facts.channels - 1; !form.within && form.size > enough)
        found.push_back({"size", QString("Size %1 already spans every channel.").arg(enough)});

    const double terms = form.within ? std::pow(form.size, 2) : std::min(form.size, facts.channels);
    const double change = 1 - form.gainOf(terms * facts.peak * facts.peak) / form.gainOf(0);
    if (form.a > 0 && form.beta > 0 && facts.peak > 0 && change < 0.005)
        found.push_back({"k", withNumbers("k swamps the sum on values up to %1: raise alpha or the input scale.",
                                          {roundedText(facts.peak, 3).toDouble()})});
    // For gray data, y = x · (k + a · terms · x²)^−beta has its maximum here.
    if (const double turn = std::sqrt(form.k / (form.a * terms * (2 * form.beta - 1))); turn < facts.peak)
        found.push_back({"beta", QString("Above %1, brighter grays come out darker.").arg(roundedText(turn, 3))});
    return found;
}

PythonCode python(const Values& values, const Image&, Target target) {
    const LrnForm form = lrnFormOf(values);
    const bool numpy = target == Target::NumPy;
    const char* code = numpy ? R"(def lrn(x: Array) -> Array:
    before = %1
    energy = x * x
    for axis in %2:
        widths = [(before, SIZE - 1 - before) if a == axis else (0, 0) for a in range(3)]
        energy = np.lib.stride_tricks.sliding_window_view(np.pad(energy, widths), SIZE, axis).sum(-1)
    return x * np.where(x == 0, 1.0, %4 + %5 * energy) ** -BETA
)"
                             : R"(def lrn(x: Tensor) -> Tensor:
    before = %1
    energy = x * x
    for axis in %3:
        widths = (0, 0) * (3 - axis) + (before, SIZE - 1 - before)
        energy = F.pad(energy, widths).unfold(axis, SIZE, 1).sum(-1)
    return x * (%4 + %5 * energy).masked_fill(x == 0, 1.0) ** -BETA
)";
    return {QString(code)
                .replace("%1", values.is("convention", "onnx") ? "(SIZE - 1) // 2" : "SIZE // 2")
                .replace("%2", form.within ? "(0, 1)" : "(2,)")
                .replace("%3", form.within ? "(2, 3)" : "(1,)")
                .replace("%4", ignoresK(values) ? "1" : "K")
                .replace("%5", values.is("convention", "tensorflow") ? "ALPHA"
                               : form.within                         ? "ALPHA / SIZE**2"
                                                                     : "ALPHA / SIZE")};
}

} // namespace

QStringList lrnConventions() {
    return {"pytorch", "onnx", "caffe", "tensorflow"};
}

LrnForm lrnFormOf(const Values& values) {
    const int size = values.integer("size");
    const bool within = values.is("region", "within");
    const double divisor = values.is("convention", "tensorflow") ? 1 : std::pow(size, within ? 2 : 1);
    return {.size = size,
            .before = values.is("convention", "onnx") ? (size - 1) / 2 : size / 2,
            .within = within,
            .a = values.number("alpha") / divisor,
            .beta = values.number("beta"),
            .k = ignoresK(values) ? 1 : values.number("k")};
}

std::optional<Values> lrnValuesOf(const LrnForm& form, const QString& convention) {
    Values values{{"alpha", 1.0},
                  {"beta", form.beta},
                  {"k", form.k},
                  {"size", static_cast<double>(form.size)},
                  {"region", QString(form.within ? "within" : "across")},
                  {"convention", convention}};
    const LrnForm unit = lrnFormOf(values);
    if (!allowsSize(values) || unit.before != form.before || unit.k != form.k)
        return std::nullopt;
    values["alpha"] = roundedText(form.a / unit.a, 12).toDouble();
    return values;
}

Method lrnMethod() {
    return {.name = "lrn",
            .title = "LRN",
            .summary = "Local response normalization",
            .parameters = {{.key = "alpha",
                            .kind = Kind::Real,
                            .initial = 1e-4,
                            .help = "The weight of the neighbours' energy",
                            .slider = Slider{1e-8, 1e2, true}},
                           {.key = "beta",
                            .kind = Kind::Real,
                            .initial = 0.75,
                            .help = "The exponent: how hard energy suppresses a value",
                            .slider = Slider{0, 2}},
                           {.key = "k",
                            .kind = Kind::Real,
                            .initial = 1.0,
                            .help = "The constant that the energy competes with",
                            .slider = Slider{1e-3, 1e2, true}},
                           {.key = "size",
                            .kind = Kind::Integer,
                            .initial = 3.0,
                            .help = "The window's width n",
                            .least = 1,
                            .most = 1e8,
                            .slider = Slider{1, 31}},
                           {.key = "region",
                            .kind = Kind::Word,
                            .initial = QString("across"),
                            .help = "Sum across channels, or over a square within one",
                            .words = {"across", "within"}},
                           {.key = "convention",
                            .kind = Kind::Word,
                            .initial = QString("pytorch"),
                            .help = "Whose meaning of alpha and of an even size to use",
                            .words = lrnConventions()}},
            .stages = {{"energy", "Energy Σx²"}, {"gain", "Gain"}},
            .deepPicturesAsBytes = true,
            .formula = formula,
            .run = run,
            .check = check,
            .warnings = warnings,
            .hints = hints,
            .python = python};
}

} // namespace normscope
