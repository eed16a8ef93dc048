#include "core/image/mat.h"
#include "tests/bench/bench.h"

#include <dnnl.hpp>
#include <opencv2/imgproc.hpp>

namespace normscope::bench {
namespace {

using Layout = dnnl::memory::format_tag;
using Layouts = std::vector<std::pair<QString, Layout>>;

struct Settings {
    int size;
    double beta;
    bool within = false;
    double alpha = 1e-4;
};

/// Times the primitive alone, on data that is already in its layout.
Timing raceOneDnn(const Work& ours, const Image& input, const Settings& settings, Layout layout, const Image& out) {
    const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
    dnnl::stream stream(engine);
    const dnnl::memory::dims dims{1, input.shape().channels, input.shape().height, input.shape().width};
    const dnnl::memory::desc planar(dims, dnnl::memory::data_type::f32, Layout::nchw);
    const dnnl::memory::desc laidOut(dims, dnnl::memory::data_type::f32, layout);
    dnnl::memory given(planar, engine, input.plane<float>());
    dnnl::memory wanted(planar, engine, out.plane<float>());
    dnnl::memory source(laidOut, engine);
    dnnl::memory result(laidOut, engine);
    dnnl::reorder(given, source).execute(stream, given, source);

    const auto algorithm = settings.within ? dnnl::algorithm::lrn_within_channel : dnnl::algorithm::lrn_across_channels;
    const auto alpha = static_cast<float>(settings.alpha);
    const auto beta = static_cast<float>(settings.beta);
#if DNNL_VERSION_MAJOR < 3
    const dnnl::lrn_forward lrn(
        {{dnnl::prop_kind::forward_inference, algorithm, laidOut, settings.size, alpha, beta, 1}, engine});
#else
    const dnnl::lrn_forward lrn(
        {engine, dnnl::prop_kind::forward_inference, algorithm, laidOut, laidOut, settings.size, alpha, beta, 1});
#endif
    Timing timing = race(ours, "onednn", [&] {
        lrn.execute(stream, {{DNNL_ARG_SRC, source}, {DNNL_ARG_DST, result}});
        stream.wait();
    });
    dnnl::reorder(result, wanted).execute(stream, result, wanted);
    stream.wait();
    return timing;
}

/// Beta is 0.75, which two square roots give faster than cv::pow.
Timing raceOpenCvWithin(const Work& ours, const Image& input, const Settings& settings, const Image& out) {
    const Shape& shape = input.shape();
    const Pieces bands{shape.height, 135};
    return race(ours, "opencv", [&] {
        parallelFor(shape.channels * bands.count(), [&](int job) {
            thread_local cv::Mat squares;
            thread_local cv::Mat base;
            thread_local cv::Mat root;
            const Span band = bands[job % bands.count()];
            const cv::Mat plane = matOf(input, job / bands.count());
            const cv::Range rows(band.first, band.end());
            const cv::Range padded(std::max(0, rows.start - settings.size / 2),
                                   std::min(shape.height, rows.end + settings.size / 2));
            cv::multiply(plane.rowRange(padded), plane.rowRange(padded), squares);
            cv::boxFilter(squares.rowRange(rows - padded.start), base, CV_32F, {settings.size, settings.size}, {-1, -1},
                          true, cv::BORDER_CONSTANT);
            base.convertTo(base, CV_32F, settings.alpha, 1);
            cv::sqrt(base, base);
            cv::sqrt(base, root);
            cv::multiply(base, root, base);
            cv::divide(plane.rowRange(rows), base, matOf(out, job / bands.count()).rowRange(rows));
        });
    });
}

void add(Cases& cases, const QString& name, Shape shape, const Settings& settings, const Layouts& layouts) {
    cases.push_back({QString("%1-n%2-b%3").arg(name).arg(settings.size).arg(settings.beta), [=] {
                         const Image input = photograph(shape, SampleType::F32);
                         const Recipe recipe =
                             Recipe("lrn").with({{"size", 1.0 * settings.size},
                                                 {"beta", settings.beta},
                                                 {"region", QString(settings.within ? "within" : "across")}});
                         Image ours;
                         const Image theirs(shape, SampleType::F32);
                         const Work work = ourWork(input, recipe, ours);
                         Timing timing{HUGE_VAL, {}, HUGE_VAL};
                         const auto consider = [&](const Timing& raced, const QString& variant) {
                             requireAgreement(ours, theirs, 2e-5);
                             if (raced.theirs < timing.theirs)
                                 timing = {raced.ours, raced.peer + variant, raced.theirs};
                         };
                         for (const auto& [label, layout] : layouts)
                             consider(raceOneDnn(work, input, settings, layout, theirs), '-' + label);
                         if (settings.within)
                             consider(raceOpenCvWithin(work, input, settings, theirs), {});
                         return timing;
                     }});
}

} // namespace

void addLrnCases(Cases& cases) {
    const Layouts all{
        {"nchw", Layout::nchw}, {"nhwc", Layout::nhwc}, {"nChw8c", Layout::nChw8c}, {"nChw16c", Layout::nChw16c}};
    for (const auto& [name, shape] : photoShapes())
        for (const int size : {3, 5})
            for (const double beta : {0.75, 0.6})
                add(cases, "lrn-photo-" + name, shape, {size, beta}, all);
    for (const auto& [name, shape] : {NamedShape{"96x55x55", {55, 55, 96}}, NamedShape{"192x56x56", {56, 56, 192}}}) {
        add(cases, "lrn-maps-jit-" + name, shape, {5, 0.75}, {all[0]});
        add(cases, "lrn-maps-any-" + name, shape, {5, 0.6}, all);
    }
    for (const int size : {3, 15})
        add(cases, "lrn-within-1080p", photoShapes()[0].shape, {size, 0.75, true}, all);
}

} // namespace normscope::bench
