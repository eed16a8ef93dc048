#include "core/kernels/contrast_rows.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/contrast_rows.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/taps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

void channelMoments(const Image& image, Span pixels, float level, float* mean, float* variance) {
    const std::ptrdiff_t stride = image.shape().pixels();
    const std::ptrdiff_t ahead = std::ptrdiff_t{blockRows} * image.shape().width;
    withSamples(image, 0, pixels.first, [=, &image](const auto* samples) HWY_ATTR {
        withCount<1, 3>(image.shape().channels, [=](auto channels) HWY_ATTR {
            const float share = 1.0F / static_cast<float>(channels);
            forEachVector(pixels.count, [=](auto d, int i) HWY_ATTR {
                for (int c = 0; c < channels; ++c)
                    hwy::Prefetch(samples + c * stride + i + ahead);
                // Differences from the first channel are exact, whatever the level.
                const auto first = loadFloats(d, samples + i);
                auto sum = hn::Zero(d);
                for (int c = 1; c < channels; ++c)
                    sum = hn::Add(sum, hn::Sub(loadFloats(d, samples + c * stride + i), first));
                const auto excess = hn::Mul(sum, hn::Set(d, share));
                auto squares = hn::Mul(excess, excess);
                for (int c = 1; c < channels; ++c) {
                    const auto spread = hn::Sub(hn::Sub(loadFloats(d, samples + c * stride + i), first), excess);
                    squares = hn::MulAdd(spread, spread, squares);
                }
                auto average = hn::Add(hn::Sub(first, hn::Set(d, level)), excess);
                if constexpr (std::is_same_v<decltype(samples), const float*>)
                    average = hn::IfThenElse(hn::IsInf(first), first, average);
                hn::StoreU(average, d, mean + i);
                hn::StoreU(hn::Mul(squares, hn::Set(d, share)), d, variance + i);
            });
        });
    });
}

HWY_FLATTEN void centre(Blurring local, const float* mean, const float* variance, int count, float* centred,
                        float* energy) {
    forEachFiltered<1>(local.line, local.filter, count, [=](auto d, std::ptrdiff_t i, auto blurred) HWY_ATTR {
        const auto difference = hn::Sub(hn::LoadU(d, mean + i), blurred);
        hwy::Prefetch(centred + i + local.nextRow);
        hn::StoreU(difference, d, centred + i);
        hn::StoreU(hn::MulAdd(difference, difference, hn::LoadU(d, variance + i)), d, energy + i);
    });
}

HWY_FLATTEN FiniteSum takeRoots(Blurring energy, int count, float* roots) {
    auto sums = hn::Zero(Floats());
    forEachFiltered<1>(energy.line, energy.filter, count,
                       [&sums, roots, next = roots + energy.nextRow](auto d, std::ptrdiff_t i, auto blurred) HWY_ATTR {
                           // A sliding blur can leave a true zero slightly negative.
                           const auto root = hn::Sqrt(hn::Abs(blurred));
                           hwy::Prefetch(next + i);
                           hn::StoreU(root, d, roots + i);
                           sums = hn::Add(sums, widened(d, root));
                       });
    if (const float sum = sumOf(Floats(), sums); std::isfinite(sum))
        return {sum, count};
    FiniteSum total;
    for (const float root : std::span(roots, count))
        if (std::isfinite(root))
            total.add({root, 1});
    return total;
}

void divideCentred(const Image& image, Span pixels, const float* centred, const float* deviation, float floor,
                   Rows out) {
    const std::ptrdiff_t stride = image.shape().pixels();
    withSamples(image, 0, pixels.first, [=, &image](const auto* samples) HWY_ATTR {
        withCount<1, 3>(image.shape().channels, [=](auto channels) HWY_ATTR {
            const float share = 1.0F / static_cast<float>(channels);
            forEachVector(pixels.count, [=](auto d, int i) HWY_ATTR {
                const auto first = loadFloats(d, samples + i);
                auto sum = hn::Zero(d);
                for (int c = 1; c < channels; ++c)
                    sum = hn::Add(sum, hn::Sub(loadFloats(d, samples + c * stride + i), first));
                const auto base = hn::NegMulAdd(sum, hn::Set(d, share), hn::LoadU(d, centred + i));
                for (int c = 0; c < channels; ++c)
                    fetchAhead(samples + c * stride + i);
                fetchAhead(centred + i);
                fetchAhead(deviation + i);
                const auto local = hn::LoadU(d, deviation + i);
                const auto least = hn::Set(d, floor);
                // Not Max, which would drop a NaN.
                const auto gain = hn::Div(hn::Set(d, 1), hn::IfThenElse(hn::Lt(local, least), least, local));
                for (int c = 1; c < channels; ++c) {
                    const auto offset = hn::Sub(loadFloats(d, samples + c * stride + i), first);
                    hn::StoreU(hn::Mul(hn::Add(offset, base), gain), d, out[c] + i);
                }
                hn::StoreU(hn::Mul(base, gain), d, out[0] + i);
            });
        });
    });
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace normscope {

HWY_EXPORT(channelMoments);
HWY_EXPORT(centre);
HWY_EXPORT(takeRoots);
HWY_EXPORT(divideCentred);

void channelMoments(const Image& image, Span pixels, float level, float* mean, float* variance) {
    HWY_DYNAMIC_DISPATCH(channelMoments)(image, pixels, level, mean, variance);
}

void centre(Blurring local, const float* mean, const float* variance, int count, float* centred, float* energy) {
    HWY_DYNAMIC_DISPATCH(centre)(local, mean, variance, count, centred, energy);
}

FiniteSum takeRoots(Blurring energy, int count, float* roots) {
    return HWY_DYNAMIC_DISPATCH(takeRoots)(energy, count, roots);
}

void divideCentred(const Image& image, Span pixels, const float* centred, const float* deviation, float floor,
                   Rows out) {
    HWY_DYNAMIC_DISPATCH(divideCentred)(image, pixels, centred, deviation, floor, out);
}

} // namespace normscope
#endif
