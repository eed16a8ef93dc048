#include "core/kernels/pixel_moments.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/pixel_moments.cpp"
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

template <class Tag, class T>
HWY_INLINE hn::Vec<Tag> loadIf(bool wanted, Tag d, const T* values) {
    return wanted ? hn::LoadU(d, values) : hn::Zero(d);
}

template <class Tag, class Vector>
HWY_INLINE hn::Vec<Tag> narrowed(Tag d, Vector v) {
    if constexpr (std::is_same_v<Vector, hn::Vec<Tag>>)
        return v;
    else
        return hn::DemoteTo(d, v);
}

void sumBytes(std::span<const Image> images, int channel, Span pixels, int earlier, MomentRuns<float> sums) {
    constexpr int together = 8;
    forEachPiece({0, static_cast<int>(images.size())}, together, [&](Span some) HWY_ATTR {
        std::array<const std::uint8_t*, together> runs{};
        for (int j = 0; const Image& image : images.subspan(some.first, some.count))
            runs[j++] = image.plane<std::uint8_t>(channel % image.shape().channels) + pixels.first;
        const bool begun = earlier + some.first > 0;
        withCount<together>(some.count, [&](auto count) HWY_ATTR {
            forEachVector(pixels.count, [=](auto d, int i) HWY_ATTR {
                auto sum = loadIf(begun, d, sums.first + i);
                auto squares = loadIf(begun, d, sums.second + i);
                for (int j = 0; j < count; ++j) {
                    fetchAhead(runs[j] + i);
                    const auto x = loadFloats(d, runs[j] + i);
                    sum = hn::Add(sum, x);
                    squares = hn::MulAdd(x, x, squares);
                }
                hn::StoreU(sum, d, sums.first + i);
                hn::StoreU(squares, d, sums.second + i);
            });
        });
    });
}

void mergeBytes(const ByteSums& bytes, int count, int earlier, MomentRuns<double> moments) {
    const double added = bytes.images;
    const double share = added / (earlier + added);
    forEachVector<Doubles>(count, [=](auto d, int i) HWY_ATTR {
        const auto sum = loadAs(d, bytes.sums.first + i);
        const auto average = hn::Div(sum, hn::Set(d, added));
        const auto spread = hn::NegMulAdd(sum, average, loadAs(d, bytes.sums.second + i));
        const auto mean = loadIf(earlier > 0, d, moments.first + i);
        const auto gap = hn::Sub(hn::Mul(average, hn::Set(d, bytes.scale)), mean);
        const auto between =
            hn::MulAdd(hn::Mul(gap, gap), hn::Set(d, earlier * share), loadIf(earlier > 0, d, moments.second + i));
        hn::StoreU(hn::MulAdd(gap, hn::Set(d, share), mean), d, moments.first + i);
        hn::StoreU(hn::MulAdd(spread, hn::Set(d, bytes.scale * bytes.scale), between), d, moments.second + i);
    });
}

void updateMoments(std::span<const Image> images, int channel, Span pixels, int earlier, MomentRuns<double> moments) {
    for (const Image& image : images) {
        const bool begun = earlier > 0;
        const double scale = image.scale();
        const double share = 1.0 / ++earlier;
        withSamples(image, channel % image.shape().channels, pixels.first, [=](const auto* samples) HWY_ATTR {
            forEachVector<Doubles>(pixels.count, [=](auto d, int i) HWY_ATTR {
                const auto x = hn::Mul(loadAs(d, samples + i), hn::Set(d, scale));
                const auto mean = loadIf(begun, d, moments.first + i);
                const auto before = hn::Sub(x, mean);
                const auto updated = hn::MulAdd(before, hn::Set(d, share), mean);
                hn::StoreU(updated, d, moments.first + i);
                hn::StoreU(hn::MulAdd(before, hn::Sub(x, updated), loadIf(begun, d, moments.second + i)), d,
                           moments.second + i);
            });
        });
    }
}

void toDeviations(double* squares, int count, int images) {
    forEachVector<Doubles>(count, [=](auto d, int i) HWY_ATTR {
        hn::StoreU(hn::Sqrt(hn::Mul(hn::LoadU(d, squares + i), hn::Set(d, 1.0 / images))), d, squares + i);
    });
}

bool fitsFloats(MomentRuns<double> moments, int count) {
    bool fits = true;
    forEachVector<Doubles>(count, [=, &fits](auto d, int i) HWY_ATTR {
        const auto exact = hn::LoadU(d, moments.first + i);
        const auto lost = hn::Sub(exact, hn::PromoteTo(d, hn::DemoteTo(hn::Rebind<float, decltype(d)>(), exact)));
        fits &= hn::AllFalse(d, hn::Gt(hn::Abs(lost), hn::Mul(hn::LoadU(d, moments.second + i), hn::Set(d, 2e-5))));
    });
    return fits;
}

void standardizeSamples(const Image& image, int channel, Span pixels, const Image& table, float epsilon, Row out) {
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
                storeTo(out, i, df, hn::Div(centred, hn::IfThenElse(hn::Lt(spread, least), least, spread)));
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

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace normscope {

HWY_EXPORT(sumBytes);
HWY_EXPORT(mergeBytes);
HWY_EXPORT(updateMoments);
HWY_EXPORT(toDeviations);
HWY_EXPORT(fitsFloats);
HWY_EXPORT(standardizeSamples);

void sumBytes(std::span<const Image> images, int channel, Span pixels, int earlier, MomentRuns<float> sums) {
    HWY_DYNAMIC_DISPATCH(sumBytes)(images, channel, pixels, earlier, sums);
}

void mergeBytes(const ByteSums& bytes, int count, int earlier, MomentRuns<double> moments) {
    HWY_DYNAMIC_DISPATCH(mergeBytes)(bytes, count, earlier, moments);
}

void updateMoments(std::span<const Image> images, int channel, Span pixels, int earlier, MomentRuns<double> moments) {
    HWY_DYNAMIC_DISPATCH(updateMoments)(images, channel, pixels, earlier, moments);
}

void toDeviations(double* squares, int count, int images) {
    HWY_DYNAMIC_DISPATCH(toDeviations)(squares, count, images);
}

bool fitsFloats(MomentRuns<double> moments, int count) {
    return HWY_DYNAMIC_DISPATCH(fitsFloats)(moments, count);
}

void standardizeSamples(const Image& image, int channel, Span pixels, const Image& table, float epsilon, Row out) {
    HWY_DYNAMIC_DISPATCH(standardizeSamples)(image, channel, pixels, table, epsilon, out);
}

} // namespace normscope
#endif
