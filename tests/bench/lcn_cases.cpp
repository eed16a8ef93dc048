#include "core/image/mat.h"
#include "tests/bench/bench.h"

#include <opencv2/imgproc.hpp>

#include <atomic>

namespace normscope::bench {
namespace {

/// OpenCV's float blur runs on one thread, so each core takes a band. A band reads its neighbours as its border.
void blur(const cv::Mat& from, int radius, cv::Mat& to) {
    const cv::Mat kernel = cv::getGaussianKernel(2 * radius + 1, radius / 2.0, CV_32F);
    to.create(from.size(), CV_32F);
    parallelFor(Pieces{from.rows, Pieces{from.rows, cv::getNumThreads()}.count()}, [&](Span rows) {
        cv::sepFilter2D(from.rowRange(rows.first, rows.end()), to.rowRange(rows.first, rows.end()), CV_32F, kernel,
                        kernel);
    });
}

Timing lcn(const Image& input, int radius) {
    Image ours;
    Image theirs;
    OpenCvLcn peer;
    Timing timing = race(ourWork(input, Recipe("lcn").with({{"radius", 1.0 * radius}}), ours), "opencv",
                         [&] { peer(input, radius, theirs); });
    requireAgreement(ours, theirs, 1e-4);
    return timing;
}

} // namespace

void OpenCvLcn::operator()(const Image& input, int radius, Image& out) {
    const Shape& shape = input.shape();
    out.reallocate(shape, SampleType::F32);
    const std::vector<cv::Mat> x = matsOf(input);
    const std::vector<cv::Mat> y = matsOf(out);
    mean_.create(x[0].size(), CV_32F);
    squares_.create(x[0].size(), CV_32F);
    inBands(shape, [&](cv::Range rows) {
        cv::Mat sum = mean_.rowRange(rows);
        x[0].rowRange(rows).convertTo(sum, CV_32F);
        for (int c = 1; c < shape.channels; ++c)
            cv::accumulate(x[c].rowRange(rows), sum);
        sum *= 1.0 / shape.channels;
    });
    blur(mean_, radius, local_);

    const auto centred = [&](int c, cv::Range rows) -> const cv::Mat& {
        thread_local cv::Mat v;
        cv::subtract(x[c].rowRange(rows), local_.rowRange(rows), v, {}, CV_32F);
        return v;
    };
    inBands(shape, [&](cv::Range rows) {
        cv::Mat sum = squares_.rowRange(rows);
        const cv::Mat& first = centred(0, rows);
        cv::multiply(first, first, sum);
        for (int c = 1; c < shape.channels; ++c)
            cv::accumulateSquare(centred(c, rows), sum);
        sum *= 1.0 / shape.channels;
    });
    blur(squares_, radius, deviation_);

    std::atomic<double> total = 0;
    inBands(shape, [&](cv::Range rows) {
        cv::Mat s = deviation_.rowRange(rows);
        cv::sqrt(s, s);
        total += cv::sum(s)[0];
    });
    inBands(shape, [&](cv::Range rows) {
        thread_local cv::Mat divisor;
        cv::max(deviation_.rowRange(rows), std::max(total / static_cast<double>(shape.pixels()), 1e-4), divisor);
        for (int c = 0; c < shape.channels; ++c)
            cv::divide(centred(c, rows), divisor, y[c].rowRange(rows));
    });
}

void addLcnCases(Cases& cases) {
    for (const int radius : {4, 16, 64, 128})
        for (const NamedShape& size : photoShapes())
            for (const SampleType type : {SampleType::U8, SampleType::F32})
                cases.push_back({QString("lcn-%1-%2-r%3-%4")
                                     .arg(radius <= 16 ? "small" : "large", size.name, QString::number(radius),
                                          type == SampleType::U8 ? "u8" : "f32"),
                                 [=] { return lcn(photograph(size.shape, type), radius); }});
}

} // namespace normscope::bench
