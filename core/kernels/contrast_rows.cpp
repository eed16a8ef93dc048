#include "core/kernels/contrast_rows.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/contrast_rows.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/strip_blur-inl.h"

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

void channelMoments(const Image& image, Span pixels, float level, float* mean, float* variance) {
    const std::ptrdiff_t stride = image.shape().pixels();
    withSamples(image, 0, pixels.first, [=, &image](const auto* samples) HWY_ATTR {
        withCount<1, 3>(image.shape().channels, [=](auto channels) HWY_ATTR {
            const float share = 1.0F / static_cast<float>(channels);
            forEachVector(pixels.count, [=](auto d, int i) HWY_ATTR {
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

HWY_INLINE void store(const RowVectors& values, const Storing& out, std::ptrdiff_t place) {
    const std::ptrdiff_t i = place - out.places.first;
    if (i < 0 || i >= out.places.count)
        return;
    for (int row = 0; out.streamed && row < sharedRows; ++row)
        hn::Stream(values[row], Floats(), out.rows[row] + i);
    for (int row = 0; !out.streamed && row < sharedRows; ++row)
        hn::Store(values[row], Floats(), out.rows[row] + i);
}

template <Taps Kind, int... CommonRadii>
HWY_FLATTEN void centreBy(const Blurring& means, RowPlaces variances, Storing centred, RowPlaces energies) {
    const Floats d;
    forEachBlurred<Kind, CommonRadii...>(
        means, centred.meanwhile,
        [=, own = means.own, mask = means.ownMask, first = means.columns.first](std::ptrdiff_t i, RowVectors values)
            HWY_ATTR {
                HWY_UNROLL(4)
                for (int row = 0; row < sharedRows; ++row) {
                    values[row] = hn::Sub(hn::Load(d, own[row] + (i & mask)), values[row]);
                    hn::Store(hn::MulAdd(values[row], values[row], hn::Load(d, variances[row] + i)), d,
                              energies[row] + i - first);
                }
                store(values, centred, i);
            });
}

void centre(const Blurring& means, const RowPlaces& variances, const Storing& centred, const RowPlaces& energies) {
    if (means.taps == Taps::All)
        centreBy<Taps::All, 0>(means, variances, centred, energies);
    else if (means.taps == Taps::Neighbours)
        centreBy<Taps::Neighbours>(means, variances, centred, energies);
    else
        centreBy<Taps::Differences, 4, 5>(means, variances, centred, energies);
}

HWY_FLATTEN FiniteSum takeRoots(const Blurring& energies, const Storing& roots) {
    const Floats d;
    RowVectors sums{};
    forEachBlurred<Taps::All, 4, 5>(
        energies, roots.meanwhile, [=, &sums](std::ptrdiff_t i, RowVectors values) HWY_ATTR {
            const auto inside = hn::FirstN(d, std::min<std::size_t>(roots.places.end() - i, hn::Lanes(d)));
            HWY_UNROLL(4)
            for (int row = 0; row < sharedRows; ++row) {
                // A sliding blur can leave a true zero slightly negative.
                values[row] = hn::Sqrt(hn::Abs(values[row]));
                sums[row] = hn::Add(sums[row], hn::IfThenElseZero(inside, values[row]));
            }
            store(values, roots, i);
        });
    const std::array rowSums{sumOf(d, sums[0]), sumOf(d, sums[1]), sumOf(d, sums[2]), sumOf(d, sums[3])};
    FiniteSum total;
    for (int row = 0; row < energies.rows.count; ++row) {
        if (std::isfinite(rowSums[row])) {
            total.add({rowSums[row], roots.places.count});
            continue;
        }
        for (const float root : std::span(roots.rows[row], roots.places.count))
            if (std::isfinite(root))
                total.add({root, 1});
    }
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
                    storeTo(out.row(c), i, d, hn::Mul(hn::Add(offset, base), gain));
                }
                storeTo(out.row(0), i, d, hn::Mul(base, gain));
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

void centre(const Blurring& means, const RowPlaces& variances, const Storing& centred, const RowPlaces& energies) {
    HWY_DYNAMIC_DISPATCH(centre)(means, variances, centred, energies);
}

FiniteSum takeRoots(const Blurring& energies, const Storing& roots) {
    return HWY_DYNAMIC_DISPATCH(takeRoots)(energies, roots);
}

void divideCentred(const Image& image, Span pixels, const float* centred, const float* deviation, float floor,
                   Rows out) {
    HWY_DYNAMIC_DISPATCH(divideCentred)(image, pixels, centred, deviation, floor, out);
}

} // namespace normscope
#endif
