#include "core/image/error.h"
#include "core/kernels/moments.h"
#include "core/kernels/samples.h"
#include "core/methods/method.h"

namespace normscope {
namespace {

/// A row of means above a row of deviations, with a column for each channel or one for all.
Image tableOf(const Numbers& means, const Numbers& deviations) {
    const std::size_t columns = std::max(means.size(), deviations.size());
    Image table({static_cast<int>(columns), 2, 1}, SampleType::F64);
    for (std::size_t c = 0; c < columns; ++c) {
        table.plane<double>()[c] = means[c % means.size()];
        table.plane<double>()[columns + c] = deviations[c % deviations.size()];
    }
    return table;
}

Image tableOf(const std::vector<Moments>& moments) {
    Numbers means;
    Numbers deviations;
    for (const Moments& each : moments) {
        means.push_back(each.mean);
        deviations.push_back(each.deviation());
    }
    return tableOf(means, deviations);
}

class ChannelMoments : public Fitter {
public:
    explicit ChannelMoments(int channels) : totals_(channels) {}

    void add(std::span<const Image> images) override {
        for (const Image& image : images) {
            const std::vector<Moments> moments = momentsOf(image);
            for (std::size_t c = 0; c < totals_.size(); ++c)
                totals_[c].add(moments[c % moments.size()]);
        }
    }
    Image finish() override { return tableOf(std::exchange(totals_, std::vector<Moments>(totals_.size()))); }

private:
    std::vector<Moments> totals_;
};

bool isFixed(const Values& values) {
    return !values.isWord("mean") && !values.isWord("std");
}

bool needsFit(const Values& values) {
    return !isFixed(values) && values.is("over", "set");
}

void check(const Values& values) {
    if (!isFixed(values))
        return;
    const std::size_t means = values.numbers("mean").size();
    const std::size_t deviations = values.numbers("std").size();
    if (means != deviations && std::min(means, deviations) > 1)
        throw UsageError("mean and std must have the same number of values");
}

struct Memo {
    Image image;
    std::vector<Moments> moments;
};

Image measuredTable(const Task& task) {
    auto& memo = memoAs<Memo>(task.memo);
    if (memo.image != task.page.image)
        memo = {task.page.image, momentsOf(task.page.image)};
    if (task.values.is("over", "channel"))
        return tableOf(memo.moments);
    Moments pooled;
    for (const Moments& channel : memo.moments)
        pooled.add(channel);
    return tableOf({pooled});
}

Result run(const Task& task) {
    const Values& values = task.values;
    const Image image = task.page.image;
    const Image table = needsFit(values) ? task.statistics : isFixed(values) ? Image() : measuredTable(task);
    const auto rowOf = [&](const char* key, int row) {
        if (!values.isWord(key))
            return values.numbers(key);
        const double* first = table.plane<double>() + table.shape().indexOf(0, row);
        return Numbers(first, first + table.shape().width);
    };
    if (!table.isNull() && (table.shape().height != 2 || table.type() != SampleType::F64))
        throw Error("the statistics are not those of standardize");
    const Numbers means = rowOf("mean", 0);
    const Numbers deviations = rowOf("std", 1);
    Shape shape = image.shape();
    for (const std::size_t count : {means.size(), deviations.size()})
        if (count > 1 || needsFit(values)) {
            requireChannels(image, static_cast<int>(count));
            shape.channels = std::max(shape.channels, static_cast<int>(count));
        }

    const double epsilon = std::max(values.number("epsilon"), 1e-30);
    const auto fieldOf = [&](bool divided) {
        return Field{shape, [=](Span pixels, Rows out) {
                         for (int c = 0; c < shape.channels; ++c) {
                             const double divisor = divided ? std::max(deviations[c % deviations.size()], epsilon) : 1;
                             loadSamples(image, c % image.shape().channels, pixels,
                                         means[c % means.size()] / image.scale(), image.scale() / divisor, out.row(c));
                         }
                     }};
    };
    const Field output = fieldOf(true);
    const auto origin = [&](const char* key) {
        return values.isWord(key) ? "over the " + values.word("over") : QString();
    };
    const auto explain = [=, meanOrigin = origin("mean"), stdOrigin = origin("std")](QPoint at, int channel) {
        const int pixel = shape.indexOf(at.x(), at.y());
        const double x = image.value(channel % image.shape().channels, pixel);
        const double mean = means[channel % means.size()];
        const double deviation = deviations[channel % deviations.size()];
        return Explanation{
            {{"x", "", x},
             {"mean", meanOrigin, mean},
             {"std", stdOrigin, deviation},
             {"y", withNumbers("(%1 − %2) / %3", {x, mean, std::max(deviation, epsilon)}), output.at(pixel)[channel]}},
            {at, at},
            {channel, 1}};
    };
    return {output, {fieldOf(false)}, explain};
}

std::vector<Hint> hints(const Values& values, const Facts&) {
    std::vector<Hint> found;
    if (values.isWord("range"))
        found.push_back(
            {"",
             "Mostly the numbers change, and a stretched picture hides that. Read the colour bar, or fix the range."});
    if (isFixed(values))
        found.push_back({"over", "Not used while mean and std are given."});
    return found;
}

PythonCode python(const Values& values, const Image& statistics, Target target) {
    const bool numpy = target == Target::NumPy;
    const bool fitted = needsFit(values);
    const QString type = numpy ? "Array" : "Tensor";
    QString code = QString("def standardize(x: %1%2) -> %1:\n").arg(type, fitted ? ", table: " + type : "");
    const QString asColumn = numpy ? "" : ".reshape(-1, 1, 1)";
    const QString axes =
        values.is("over", "image") ? (numpy ? "(0, 1, 2)" : "(1, 2, 3)") : (numpy ? "(0, 1)" : "(2, 3)");
    const auto average = [&](const QString& of) {
        return QString(numpy ? "np.nanmean(%1, %2)" : "(%1).nanmean(%2, keepdim=True)").arg(of, axes);
    };
    if (!fitted && !isFixed(values))
        code += QString("    finite = %1\n    centre = %2\n")
                    .arg(numpy ? "np.where(np.isfinite(x), x, np.nan)" : "x.masked_fill(x.isinf(), torch.nan)",
                         average("finite"));
    const auto term = [&](const QString& key, int row, const QString& measured) {
        if (!values.isWord(key))
            return QString(numpy ? "np.array(%1)" : "x.new_tensor(%1)").arg(key.toUpper()) + asColumn;
        return fitted ? QString("table[0, %1]").arg(row) + asColumn : measured;
    };
    code += QString("    mean = %1\n    std = %2\n    return (x - mean) / %3\n")
                .arg(term("mean", 0, "centre"), term("std", 1, average("(finite - centre) ** 2") + " ** 0.5"),
                     numpy ? "np.maximum(std, EPSILON)" : "std.clamp(min=EPSILON)");
    return {code, statistics};
}

} // namespace

Method standardizeMethod() {
    return {.name = "standardize",
            .title = "Standardize",
            .summary = "Zero mean and unit deviation",
            .parameters = {{.key = "over",
                            .kind = Kind::Word,
                            .initial = QString("image"),
                            .help = "Measure each image, each channel of each image, or each channel of the set",
                            .words = {"image", "channel", "set"},
                            .refits = true},
                           {.key = "mean",
                            .kind = Kind::List,
                            .initial = QString("auto"),
                            .help = "Fixed means, one for each channel or one for all",
                            .words = {"auto"},
                            .least = -std::numeric_limits<double>::infinity()},
                           {.key = "std",
                            .kind = Kind::List,
                            .initial = QString("auto"),
                            .help = "Fixed deviations, one for each channel or one for all",
                            .words = {"auto"}},
                           epsilonParameter()},
            .stages = {{"centred", "Centred x − mean"}},
            .scaleIsThePoint = true,
            .formula = [](const Values&) { return "y = (x − mean) / max(std, ε)"; },
            .run = run,
            .check = check,
            .hints = hints,
            .needsFit = needsFit,
            .fitter = [](const Values&, Shape shape) { return std::make_unique<ChannelMoments>(shape.channels); },
            .python = python};
}

} // namespace normscope
