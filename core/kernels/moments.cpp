#include "core/kernels/moments.h"

#include "core/image/mat.h"
#include "core/kernels/samples.h"

#include <array>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/moments.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

/// Two sweeps, the second about the mean, so that floats serve in a short row.
Moments momentsOfRow(const float* row, int count) {
    const float* first = std::find_if(row, row + count, [](float value) { return std::isfinite(value); });
    if (first == row + count)
        return {};
    const Floats wide;
    auto counts = hn::Zero(wide);
    const auto sumOver = [&](float level, const auto& term) HWY_ATTR {
        auto sums = hn::Zero(wide);
        counts = hn::Zero(wide);
        forEachVector(count, [&](auto d, int i) HWY_ATTR {
            const auto x = hn::LoadU(d, row + i);
            const auto finite = hn::IsFinite(x);
            sums = hn::Add(sums, widened(d, term(hn::IfThenElseZero(finite, hn::Sub(x, hn::Set(d, level))))));
            counts = hn::Add(counts, widened(d, hn::IfThenElseZero(finite, hn::Set(d, 1))));
        });
        return static_cast<double>(sumOf(wide, sums));
    };
    const double excess = sumOver(*first, [](auto x) HWY_ATTR { return x; });
    const double finite = sumOf(wide, counts);
    const double mean = *first + excess / finite;
    const auto level = static_cast<float>(mean);
    const double squares = sumOver(level, [](auto x) HWY_ATTR { return hn::Mul(x, x); });
    return {finite, mean, std::max(0.0, squares - finite * (mean - level) * (mean - level))};
}

double dotProduct(const float* a, const float* b, int count) {
    const Floats d;
    const std::ptrdiff_t n = static_cast<int>(hn::Lanes(d));
    double total = 0;
    std::ptrdiff_t i = 0;
    while (i + 4 * n <= count) { // Floats within a block, doubles between blocks.
        std::array sums{hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Zero(d)};
        for (int step = 0; step < 32 && i + 4 * n <= count; ++step, i += 4 * n)
            for (int v = 0; v < 4; ++v)
                sums[v] = hn::MulAdd(hn::LoadU(d, a + i + v * n), hn::LoadU(d, b + i + v * n), sums[v]);
        total += sumOf(d, hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3])));
    }
    for (; i < count; ++i)
        total += static_cast<double>(a[i]) * b[i];
    return total;
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace normscope {

HWY_EXPORT(momentsOfRow);
HWY_EXPORT(dotProduct);

namespace {

/// OpenCV sums integers and their squares exactly.
Moments momentsOfIntegers(const cv::Mat& samples) {
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(samples, mean, deviation);
    return {1.0 * samples.cols, mean[0], deviation[0] * deviation[0] * samples.cols};
}

} // namespace

void Moments::add(const Moments& other) {
    if (other.count == 0)
        return;
    const double gap = other.mean - mean;
    const double share = other.count / (count + other.count);
    squares += other.squares + gap * gap * count * share;
    mean += gap * share;
    count += other.count;
}

double Moments::deviation() const {
    return count > 0 ? std::sqrt(squares / count) : 0;
}

Moments momentsOf(const float* row, int count) {
    return HWY_DYNAMIC_DISPATCH(momentsOfRow)(row, count);
}

std::vector<Moments> momentsOf(const Image& image) {
    const Field stored = valuesOf(image.scaledBy(1 / image.scale()));
    const Pieces jobs = stored.jobs();
    std::vector<Moments> total(stored.shape.channels);
    std::vector parts(jobs.count(), total);
    parallelFor(jobs.count(), [&](int job) {
        if (image.type() != SampleType::F32) {
            for (int c = 0; c < stored.shape.channels; ++c)
                parts[job][c] =
                    momentsOfIntegers(matOf(image, c).reshape(1, 1).colRange(jobs[job].first, jobs[job].end()));
            return;
        }
        stored.visit(jobs[job], [&](Span pixels, Rows values) {
            for (int c = 0; c < stored.shape.channels; ++c)
                parts[job][c].add(momentsOf(values[c], pixels.count));
        });
    });
    for (const std::vector<Moments>& part : parts)
        for (std::size_t c = 0; c < total.size(); ++c)
            total[c].add(
                {part[c].count, part[c].mean * image.scale(), part[c].squares * image.scale() * image.scale()});
    return total;
}

double dotProduct(const float* a, const float* b, int count) {
    return HWY_DYNAMIC_DISPATCH(dotProduct)(a, b, count);
}

} // namespace normscope
#endif
