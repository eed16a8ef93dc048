#include "core/kernels/response.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/response.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

void sumSquares(const Image& image, int channel, Span pixels, int terms, float* out) {
    const std::ptrdiff_t stride = image.shape().pixels();
    const bool fewChannels = image.shape().channels <= 8; // With more, the next span is too far off to fetch.
    withSamples(image, channel, pixels.first, [=](const auto* samples) HWY_ATTR {
        // Up to five terms a sweep: each sweep is unrolled, and reads few enough rows for the prefetcher.
        for (int done = 0; done < terms; done += 5)
            withCount<1, 2, 3, 4, 5>(std::min(5, terms - done), [=](auto count) HWY_ATTR {
                const auto* first = samples + done * stride;
                forEachVector(pixels.count, [=](auto d, int i) HWY_ATTR {
                    auto sum = done == 0 ? hn::Zero(d) : hn::LoadU(d, out + i);
                    for (int term = 0; term < count; ++term) {
                        if (fewChannels)
                            fetchAhead(first + term * stride + i);
                        const auto x = loadFloats(d, first + term * stride + i);
                        sum = hn::MulAdd(x, x, sum);
                    }
                    hn::StoreU(sum, d, out + i);
                });
            });
    });
}

/// The rows that all of a block's windows share are summed once.
template <int Block, class Sample>
HWY_INLINE void sumBlock(const Sample* plane, const Shape& shape, Span window, Rows out) {
    const std::ptrdiff_t width = shape.width;
    const int first = std::max(window.first + Block - 1, 0);
    const int end = std::min(window.end(), shape.height);
    forEachVector(shape.width, [=, height = shape.height](auto d, int i) HWY_ATTR {
        const auto addRow = [=](int y, auto sum) HWY_ATTR {
            const auto x = loadFloats(d, plane + y * width + i);
            return hn::MulAdd(x, x, sum);
        };
        std::array<hn::Vec<decltype(d)>, Block> sums{};
        for (int y = first; y < end; ++y)
            sums[Block - 1] = addRow(y, sums[Block - 1]);
        HWY_UNROLL(8)
        for (int j = Block - 2; j >= 0; --j)
            sums[j] = window.first + j >= 0 && window.first + j < height ? addRow(window.first + j, sums[j + 1])
                                                                         : sums[j + 1];
        auto below = hn::Zero(d);
        HWY_UNROLL(8)
        for (int j = 0; j < Block; ++j) {
            const int y = window.end() + j - 1;
            hwy::Prefetch(plane + std::min(y + Block, height - 1) * width + i);
            if (j > 0 && y < height)
                below = addRow(y, below);
            hn::StoreU(hn::Add(sums[j], below), d, out[j] + i);
        }
    });
}

void sumSquaresDown(const Image& image, int channel, Span window, Rows out) {
    withSamples(image, channel, 0, [&](const auto* plane) HWY_ATTR {
        const int block = sharingRows(window.count);
        if (block == 8)
            sumBlock<8>(plane, image.shape(), window, out);
        else if (block == 3)
            sumBlock<3>(plane, image.shape(), window, out);
        else
            sumBlock<1>(plane, image.shape(), window, out);
    });
}

using Vector = hn::Vec<Floats>;

/// c0 + c1·x
HWY_INLINE Vector line(Vector x, float c0, float c1) {
    return hn::MulAdd(x, hn::Set(Floats(), c1), hn::Set(Floats(), c0));
}

/// For positive normal x, to 3e-7: a minimax polynomial on the mantissa in [√½, √2).
/// Anything else gives a magnitude of at least 126.
HWY_INLINE Vector log2Of(Vector x) {
    const Floats d;
    const hn::RebindToSigned<Floats> di;
    const auto bits = hn::BitCast(di, x);
    const auto exponent = hn::ShiftRight<23>(hn::Sub(bits, hn::Set(di, 0x3f3504f3)));
    const auto u = hn::Sub(hn::BitCast(d, hn::Sub(bits, hn::ShiftLeft<23>(exponent))), hn::Set(d, 1));
    const auto u2 = hn::Mul(u, u);
    const auto high = hn::MulAdd(u2, hn::Set(d, 0.170635961F), line(u, 0.297263344F, -0.272701219F));
    const auto middle = hn::MulAdd(u2, high, line(u, 0.480464959F, -0.358961513F));
    return hn::MulAdd(u, hn::MulAdd(u2, middle, line(u, 1.44269973F, -0.72137588F)), hn::ConvertTo(d, exponent));
}

/// For |t| < 126, to a relative 1e-7.
HWY_INLINE Vector exp2Of(Vector t) {
    const Floats d;
    const hn::RebindToSigned<Floats> di;
    // Adding 1.5 · 2²³ leaves the nearest integer in the low bits.
    const auto rounder = hn::Set(d, 0x1.8p23F);
    const auto rounded = hn::Add(t, rounder);
    const auto f = hn::Sub(t, hn::Sub(rounded, rounder));
    const auto f2 = hn::Mul(f, f);
    const auto high = hn::MulAdd(f2, line(f, 0.00967152039F, 0.00132647461F), line(f, 0.24022242F, 0.0555073377F));
    const auto power = hn::MulAdd(f2, high, line(f, 1, 0.693146978F));
    return hn::BitCast(d, hn::Add(hn::BitCast(di, power), hn::ShiftLeft<23>(hn::BitCast(di, rounded))));
}

/// Replaces each vector of a scratch row by `map` of it.
template <class Map>
HWY_INLINE void mapRow(float* row, int count, const Map& map) {
    const Floats d;
    for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(d)))
        hn::Store(map(hn::Load(d, row + i)), d, row + i);
}

/// Refines an estimate of base^−¼ to second order, which is enough for any processor's estimates.
HWY_INLINE bool toThreeQuarterGains(float* row, int count, Vector k, Vector a, Vector factor) {
    const Floats d;
    auto total = hn::Zero(d);
    mapRow(row, count, [&](Vector energy) HWY_ATTR {
        const auto base = hn::MulAdd(a, energy, k);
        const auto half = hn::ApproximateReciprocalSqrt(base);
        const auto quarter = hn::Mul(half, hn::ApproximateReciprocalSqrt(half));
        const auto square = hn::Mul(quarter, quarter);
        const auto excess = hn::MulSub(hn::Mul(square, base), square, hn::Set(d, 1));
        // A tiny base may come from squares that underflowed.
        const auto served = hn::And(hn::Gt(base, hn::Set(d, 0x1p-80F)), hn::Lt(base, hn::Set(d, 0x1p80F)));
        const auto scale = hn::IfThenElse(served, factor, hn::NaN(d));
        const auto gain = hn::Mul(square, hn::Mul(quarter, scale));
        total = hn::Add(total, scale);
        return hn::MulAdd(hn::Mul(gain, excess), line(excess, -0.75F, 0.65625F), gain);
    });
    return hn::AllFalse(d, hn::IsNaN(total));
}

bool toGains(float* row, int count, const Attenuation& attenuation) {
    const Floats d;
    const float beta = attenuation.beta;
    const auto k = hn::Set(d, attenuation.k);
    const auto a = hn::Set(d, attenuation.a);
    const auto factor = hn::Set(d, attenuation.factor);
    std::fill_n(row + count, hn::Lanes(d), row[0]);
    if (beta == 0.75F)
        return toThreeQuarterGains(row, count, k, a, factor);

    // The exponent's rounding error grows with its size, and the logarithm's with beta.
    const auto limit = hn::Set(d, beta > 16 ? 0 : 80 / std::max(1.0F, beta));

    // Two short sweeps keep more vectors in flight than one long one.
    auto failed = hn::Zero(d);
    mapRow(row, count, [&](Vector energy) HWY_ATTR { return log2Of(hn::MulAdd(a, energy, k)); });
    mapRow(row, count, [&](Vector logarithm) HWY_ATTR {
        const auto outside = hn::VecFromMask(d, hn::Ge(hn::Abs(logarithm), limit));
        failed = hn::Or(failed, outside);
        return hn::Or(hn::Mul(exp2Of(hn::Mul(logarithm, hn::Set(d, -beta))), factor), outside);
    });
    return hn::AllFalse(d, hn::MaskFromVec(failed));
}

void multiplySamples(const Image& image, int channel, Span pixels, const float* gains, Row out) {
    withSamples(image, channel, pixels.first, [=](const auto* samples) HWY_ATTR {
        forEachVector(pixels.count, [=](auto d, int i) HWY_ATTR {
            storeTo(out, i, d, hn::Mul(loadFloats(d, samples + i), hn::LoadU(d, gains + i)));
        });
    });
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace normscope {

HWY_EXPORT(sumSquares);
HWY_EXPORT(sumSquaresDown);
HWY_EXPORT(toGains);
HWY_EXPORT(multiplySamples);

void sumSquares(const Image& image, int channel, Span pixels, int terms, float* out) {
    HWY_DYNAMIC_DISPATCH(sumSquares)(image, channel, pixels, terms, out);
}

void sumSquaresDown(const Image& image, int channel, Span window, Rows out) {
    HWY_DYNAMIC_DISPATCH(sumSquaresDown)(image, channel, window, out);
}

bool toGains(float* row, int count, const Attenuation& attenuation) {
    return HWY_DYNAMIC_DISPATCH(toGains)(row, count, attenuation);
}

void multiplySamples(const Image& image, int channel, Span pixels, const float* gains, Row out) {
    HWY_DYNAMIC_DISPATCH(multiplySamples)(image, channel, pixels, gains, out);
}

} // namespace normscope
#endif
