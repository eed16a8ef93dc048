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

template <class Tag, class Sample>
HWY_INLINE hn::Vec<Tag> loadAs(Tag d, const Sample* samples) {
    if constexpr (std::is_same_v<hn::TFromD<Tag>, float>)
        return loadFloats(d, samples);
    else if constexpr (std::is_same_v<Sample, double>)
        return hn::LoadU(d, samples);
    else
        return hn::PromoteTo(d, loadFloats(hn::Rebind<float, Tag>(), samples));
}

template <class Tag, class Vector>
HWY_INLINE hn::Vec<Tag> narrowed(Tag d, Vector v) {
    if constexpr (std::is_same_v<Vector, hn::Vec<Tag>>)
        return v;
    else
        return hn::DemoteTo(d, v);
}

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

void updateMoments(const Image& image, int channel, Span pixels, int ordinal, double* mean, double* squares) {
    const double scale = image.scale();
    const double share = 1.0 / ordinal;
    withSamples(image, channel, pixels.first, [=](const auto* samples) HWY_ATTR {
        forEachVector<Doubles>(pixels.count, [=](auto d, int i) HWY_ATTR {
            const auto x = hn::Mul(loadAs(d, samples + i), hn::Set(d, scale));
            const auto before = hn::Sub(x, hn::LoadU(d, mean + i));
            const auto updated = hn::MulAdd(before, hn::Set(d, share), hn::LoadU(d, mean + i));
            hn::StoreU(updated, d, mean + i);
            hn::StoreU(hn::MulAdd(before, hn::Sub(x, updated), hn::LoadU(d, squares + i)), d, squares + i);
        });
    });
}

void updateMomentsByBytes(std::span<const Image> images, int channel, Span pixels, int earlier, double* mean,
                          double* squares) {
    const Scratch sums(pixels.count, 2);
    float* first = sums.row(0);
    float* second = sums.row(1);
    for (std::size_t done = 0; done < images.size(); done += 4)
        withCount<4>(static_cast<int>(std::min<std::size_t>(4, images.size() - done)), [&](auto count) HWY_ATTR {
            std::array<const std::uint8_t*, 4> runs{};
            for (int j = 0; j < count; ++j)
                runs[j] =
                    images[done + j].plane<std::uint8_t>(channel % images[done + j].shape().channels) + pixels.first;
            forEachVector(pixels.count, [=](auto d, int i) HWY_ATTR {
                auto sum = done == 0 ? hn::Zero(d) : hn::LoadU(d, first + i);
                auto squared = done == 0 ? hn::Zero(d) : hn::LoadU(d, second + i);
                for (int j = 0; j < count; ++j) {
                    fetchAhead(runs[j] + i);
                    const auto x = loadFloats(d, runs[j] + i);
                    sum = hn::Add(sum, x);
                    squared = hn::MulAdd(x, x, squared);
                }
                hn::StoreU(sum, d, first + i);
                hn::StoreU(squared, d, second + i);
            });
        });
    const double scale = images[0].scale();
    const auto added = static_cast<double>(images.size());
    const double share = added / (earlier + added);
    forEachVector<Doubles>(pixels.count, [=](auto d, int i) HWY_ATTR {
        const auto sum = loadAs(d, first + i);
        const auto average = hn::Div(sum, hn::Set(d, added));
        const auto spread = hn::NegMulAdd(sum, average, loadAs(d, second + i));
        const auto gap = hn::Sub(hn::Mul(average, hn::Set(d, scale)), hn::LoadU(d, mean + i));
        const auto between = hn::MulAdd(hn::Mul(gap, gap), hn::Set(d, earlier * share), hn::LoadU(d, squares + i));
        hn::StoreU(hn::MulAdd(gap, hn::Set(d, share), hn::LoadU(d, mean + i)), d, mean + i);
        hn::StoreU(hn::MulAdd(spread, hn::Set(d, scale * scale), between), d, squares + i);
    });
}

bool toDeviations(const double* mean, double* squares, int count, int images) {
    bool floatsServe = true;
    forEachVector<Doubles>(count, [=, &floatsServe](auto d, int i) HWY_ATTR {
        const auto deviation = hn::Sqrt(hn::Mul(hn::LoadU(d, squares + i), hn::Set(d, 1.0 / images)));
        const auto exact = hn::LoadU(d, mean + i);
        const auto lost = hn::Sub(exact, hn::PromoteTo(d, hn::DemoteTo(hn::Rebind<float, decltype(d)>(), exact)));
        floatsServe &= hn::AllFalse(d, hn::Gt(hn::Abs(lost), hn::Mul(deviation, hn::Set(d, 2e-5))));
        hn::StoreU(deviation, d, squares + i);
    });
    return floatsServe;
}

void standardizeSamples(const Image& image, int channel, Span pixels, const Image& table, float epsilon, float* out) {
    const double scale = image.scale();
    const auto by = [&]<class Tag, class Entry>(Tag, Entry) HWY_ATTR {
        const Entry* mean = table.plane<Entry>(channel) + pixels.first;
        const Entry* deviation = table.plane<Entry>(table.shape().channels / 2 + channel) + pixels.first;
        withSamples(image, channel % image.shape().channels, pixels.first, [=](const auto* samples) HWY_ATTR {
            forEachVector<Tag>(pixels.count, [=](auto d, int i) HWY_ATTR {
                const hn::Rebind<float, decltype(d)> df;
                fetchAhead(samples + i);
                fetchAhead(mean + i);
                fetchAhead(deviation + i);
                const auto x = hn::Mul(loadAs(d, samples + i), hn::Set(d, scale));
                const auto centred = narrowed(df, hn::Sub(x, loadAs(d, mean + i)));
                const auto spread = narrowed(df, loadAs(d, deviation + i));
                const auto least = hn::Set(df, epsilon);
                hn::StoreU(hn::Div(centred, hn::IfThenElse(hn::Lt(spread, least), least, spread)), df, out + i);
            });
        });
    };
    if (table.type() == SampleType::F64)
        by(Doubles(), 0.0);
    else if (scale != 1) // The product must not be rounded before the mean is taken from it.
        by(Doubles(), 0.0F);
    else
        by(Floats(), 0.0F);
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
HWY_EXPORT(updateMoments);
HWY_EXPORT(updateMomentsByBytes);
HWY_EXPORT(toDeviations);
HWY_EXPORT(standardizeSamples);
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

void updateMoments(std::span<const Image> images, int channel, Span pixels, int earlier, double* mean,
                   double* squares) {
    // Floats sum the squares of this many bytes exactly.
    const bool bytes = !images.empty() && images.size() <= 256 && std::ranges::all_of(images, [&](const Image& image) {
        return image.type() == SampleType::U8 && image.scale() == images[0].scale();
    });
    if (bytes)
        return HWY_DYNAMIC_DISPATCH(updateMomentsByBytes)(images, channel, pixels, earlier, mean, squares);
    for (const Image& image : images)
        HWY_DYNAMIC_DISPATCH(updateMoments)(image, channel % image.shape().channels, pixels, ++earlier, mean, squares);
}

bool toDeviations(const double* mean, double* squares, int count, int images) {
    return HWY_DYNAMIC_DISPATCH(toDeviations)(mean, squares, count, images);
}

void standardizeSamples(const Image& image, int channel, Span pixels, const Image& table, float epsilon, float* out) {
    HWY_DYNAMIC_DISPATCH(standardizeSamples)(image, channel, pixels, table, epsilon, out);
}

double dotProduct(const float* a, const float* b, int count) {
    return HWY_DYNAMIC_DISPATCH(dotProduct)(a, b, count);
}

} // namespace normscope
#endif
