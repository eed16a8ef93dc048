#include "core/kernels/contrast_rows.h"
#include "core/kernels/local_contrast.h"
#include "core/methods/method.h"

namespace normscope {
namespace {

/// Channels that are normalized together.
struct Group {
    Image image;
    LocalContrast contrast;
    float floor = 0; ///< In stored units, epsilon included.
};

/// The blurs, which a change of floor or epsilon leaves as they are.
struct Memo {
    Image image;
    GaussianWindow window;
    std::vector<Group> groups;
};

GaussianWindow windowOf(const Values& values) {
    const int radius = values.integer("radius");
    return {radius, values.isWord("sigma") ? radius / 2.0 : values.number("sigma"),
            values.is("border", "zero")        ? Border::Zero
            : values.is("border", "replicate") ? Border::Replicate
                                               : Border::Reflect};
}

const std::vector<Group>& measuredGroups(const Task& task) {
    auto& memo = memoAs<Memo>(task.memo);
    const Image& image = task.page.image;
    GaussianWindow window = windowOf(task.values);
    window.exactWhereFaint = image.type() == SampleType::F32 && !task.values.isWord("floor");
    const std::size_t count = task.values.is("channels", "joint") ? 1 : image.shape().channels;
    if (memo.image != image || memo.window != window || memo.groups.size() != count) {
        memo.image = {}; // Stays so if the work is cancelled.
        memo.groups.resize(count);
        for (int index = 0; Group & group : memo.groups) {
            group.image = count == 1 ? image : image.channel(index++);
            group.contrast.measure(group.image, window);
        }
        memo.image = image;
        memo.window = window;
    }
    for (Group& group : memo.groups) {
        const double floor =
            task.values.isWord("floor") ? group.contrast.meanDeviation() : task.values.number("floor") / image.scale();
        group.floor = static_cast<float>(std::max({floor, task.values.number("epsilon") / image.scale(), 1e-37}));
    }
    return memo.groups;
}

/// Some pixels of one row of a group.
struct Run {
    const Image& image;
    Span pixels;
    const float* centred;
    const float* deviation;
    float floor;
};

void readOutput(const Run& run, Rows out) {
    divideCentred(run.image, run.pixels, run.centred, run.deviation, run.floor, out);
}

void readCentred(const Run& run, Rows out) {
    const Scratch zeros(run.pixels.count);
    std::fill_n(zeros.row(), run.pixels.count, 0.0F);
    divideCentred(run.image, run.pixels, run.centred, zeros.row(), static_cast<float>(1 / run.image.scale()), out);
}

void readMean(const Run& run, Rows out) {
    const Scratch unused(run.pixels.count);
    channelMoments(run.image, run.pixels, 0, out[0], unused.row());
    std::transform(out[0], out[0] + run.pixels.count, run.centred, out[0],
                   [scale = static_cast<float>(run.image.scale())](float mean, float centred) {
                       return (mean - centred) * scale;
                   });
}

void readDeviation(const Run& run, Rows out) {
    std::transform(run.deviation, run.deviation + run.pixels.count, out[0],
                   [scale = static_cast<float>(run.image.scale())](float deviation) { return deviation * scale; });
}

void readFloored(const Run& run, Rows out) {
    std::transform(run.deviation, run.deviation + run.pixels.count, out[0],
                   [floor = run.floor](float deviation) { return deviation < floor ? 1.0F : 0.0F; });
}

Result run(const Task& task) {
    const std::vector<Group>& groups = measuredGroups(task);
    const Image image = task.page.image;
    const Shape perChannel = image.shape();
    const Shape perGroup = perChannel.withChannels(static_cast<int>(groups.size()));
    const auto fieldOf = [&](Shape shape, void (*read)(const Run&, Rows)) {
        const auto readRow = [groups, shape, read](int x, int y, int count, Rows out) {
            for (int index = 0; const auto& [source, contrast, floor] : groups)
                read({source, {shape.indexOf(x, y), count}, contrast.centred(x, y), contrast.deviation(x, y), floor},
                     out.from(index++));
        };
        return Field{shape, [=](Span pixels, Rows out) { forEachRow(shape, pixels, out, std::cref(readRow)); }};
    };
    const Field output = fieldOf(perChannel, readOutput);
    const std::vector stages{fieldOf(perGroup, readMean), fieldOf(perChannel, readCentred),
                             fieldOf(perGroup, readDeviation), fieldOf(perGroup, readFloored)};
    const int radius = task.values.integer("radius");
    const auto explain = [=](QPoint at, int channel) {
        const int pixel = perChannel.indexOf(at.x(), at.y());
        const int group = channel % perGroup.channels;
        const double x = image.value(channel, pixel);
        const double m = stages[0].at(pixel)[group];
        const double v = stages[1].at(pixel)[channel];
        const double s = stages[2].at(pixel)[group];
        const double floor = groups[group].floor * image.scale();
        return Explanation{{{"x", "", x},
                            {"m", QString("weighted mean of %1 × %1").arg(2 * radius + 1), m},
                            {"v", withNumbers("%1 − %2", {x, m}), v},
                            {"s", "√(weighted mean of v²)", s},
                            {"y", withNumbers("%1 / max(%2, %3)", {v, s, floor}), output.at(pixel)[channel]}},
                           squareAround(at, radius),
                           perGroup.channels == 1 ? Span{0, perChannel.channels} : Span{channel, 1}};
    };
    return {output, stages, explain};
}

std::vector<Hint> hints(const Values& values, const Facts& facts) {
    std::vector<Hint> found;
    if (const GaussianWindow window = windowOf(values); window.radius > 4 * window.sigma)
        found.push_back({"radius", "Beyond 4 sigma, a larger radius changes nothing visible."});
    if (facts.channels == 1 && values.is("channels", "separate"))
        found.push_back({"channels", "With one channel, joint and separate are the same."});
    return found;
}

PythonCode python(const Values& values, const Image&, Target target) {
    const char* code = target == Target::NumPy ? R"(def blur(x: Array) -> Array:
    weights = np.exp(-0.5 * (np.arange(-RADIUS, RADIUS + 1) / %1) ** 2)
    x = pad(x, RADIUS, BORDER)
    for axis in (0, 1):
        x = np.lib.stride_tricks.sliding_window_view(x, len(weights), axis) @ (weights / weights.sum())
    return x


def lcn(x: Array) -> Array:
    joint = CHANNELS == "joint"
    v = x - blur(x.mean(2, keepdims=True) if joint else x)
    s = np.sqrt(blur((v * v).mean(2, keepdims=True) if joint else v * v))
    finite = np.isfinite(s)
    floor = %2
    return v / np.maximum(s, np.maximum(floor, EPSILON))
)"
                                               : R"(def blur(x: Tensor) -> Tensor:
    weights = torch.exp(-0.5 * (torch.arange(-RADIUS, RADIUS + 1).to(x) / %1) ** 2)
    weights = (weights / weights.sum()).expand(x.shape[1], 1, 1, -1)
    rows = F.conv2d(pad(x, RADIUS, BORDER), weights, groups=x.shape[1])
    return F.conv2d(rows, weights.transpose(2, 3), groups=x.shape[1])


def lcn(x: Tensor) -> Tensor:
    joint = CHANNELS == "joint"
    v = x - blur(x.mean(1, keepdim=True) if joint else x)
    # The clamp keeps the gradient finite where the image is flat.
    s = blur((v * v).mean(1, keepdim=True) if joint else v * v).clamp(min=1e-30).sqrt()
    finite = s.isfinite()
    floor = %2
    return v / torch.maximum(s, torch.as_tensor(floor).to(s).clamp(min=EPSILON))
)";
    const char* mean = target == Target::NumPy
                           ? "np.where(finite, s, 0).sum((0, 1)) / finite.sum((0, 1))"
                           : "s.masked_fill(~finite, 0).sum((2, 3), keepdim=True) / finite.sum((2, 3), keepdim=True)";
    QString function =
        QString(code).arg(values.isWord("sigma") ? "(RADIUS / 2)" : "SIGMA", values.isWord("floor") ? mean : "FLOOR");
    if (!values.isWord("floor"))
        function.remove("    finite = np.isfinite(s)\n").remove("    finite = s.isfinite()\n");
    return {function};
}

} // namespace

Method lcnMethod() {
    return {.name = "lcn",
            .title = "LCN",
            .summary = "Local contrast normalization",
            .parameters = {{.key = "radius",
                            .kind = Kind::Integer,
                            .initial = 4.0,
                            .help = "The Gaussian window's reach from its centre",
                            .least = 1,
                            .most = 1024,
                            .slider = Slider{1, 128, true},
                            .gloss = [](double radius) { return QString("%1 × %1").arg(2 * radius + 1); }},
                           {.key = "sigma",
                            .kind = Kind::Real,
                            .initial = QString("auto"),
                            .help = "The Gaussian's width; auto is half the radius",
                            .words = {"auto"},
                            .strict = true,
                            .slider = Slider{0.25, 64, true}},
                           {.key = "floor",
                            .kind = Kind::Real,
                            .initial = QString("mean"),
                            .help = "The least divisor, which keeps noise down; mean is the mean of s",
                            .words = {"mean"},
                            .slider = Slider{1e-2, 1e3, true}},
                           epsilonParameter(),
                           {.key = "channels",
                            .kind = Kind::Word,
                            .initial = QString("joint"),
                            .help = "Pool the channels, or treat each as a gray image",
                            .words = {"joint", "separate"}},
                           {.key = "border",
                            .kind = Kind::Word,
                            .initial = QString("reflect"),
                            .help = "What lies outside the image",
                            .words = {"reflect", "replicate", "zero"}}},
            .stages = {{"mean", "Local mean m"},
                       {"centred", "Centred v"},
                       {"deviation", "Local deviation s"},
                       {"floored", "Where the floor applies"}},
            .formula = [](const Values&) { return "v = x − w∗x &nbsp;&nbsp; s = √(w∗v²)<br>y = v / max(s, floor, ε)"; },
            .run = run,
            .hints = hints,
            .python = python};
}

} // namespace normscope
