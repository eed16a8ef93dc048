#include "core/kernels/response.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/response.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

void sumSquares(const Image& image, int channel, Span pixels, std::ptrdiff_t stride, int terms, float* out) {
    withSamples(image, channel, pixels.first, [=](const auto* samples) HWY_ATTR {
        // Up to five terms a sweep: each sweep is unrolled, and reads few enough rows for the prefetcher.
        for (int done = 0; done < terms; done += 5)
            withCount<1, 2, 3, 4, 5>(std::min(5, terms - done), [=](auto count) HWY_ATTR {
                const auto* first = samples + done * stride;
                forEachVector(pixels.count, [=](auto d, int i) HWY_ATTR {
                    auto sum = done == 0 ? hn::Zero(d) : hn::LoadU(d, out + i);
                    for (int term = 0; term < count; ++term) {
                        const auto x = loadFloats(d, first + term * stride + i);
                        sum = hn::MulAdd(x, x, sum);
                    }
                    hn::StoreU(sum, d, out + i);
                });
            });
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

bool toGains(float* row, int count, const Attenuation& attenuation) {
    const Floats d;
    const float beta = attenuation.beta;
    const auto k = hn::Set(d, attenuation.k);
    const auto a = hn::Set(d, attenuation.a);
    const auto factor = hn::Set(d, attenuation.factor);
    // The exponent's rounding error grows with its size, and the logarithm's with beta.
    const auto limit = hn::Set(d, beta > 16 ? 0 : 80 / std::max(1.0F, beta));
    std::fill_n(row + count, hn::Lanes(d), row[0]);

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

void multiplySamples(const Image& image, int channel, Span pixels, const float* gains, float* out) {
    withSamples(image, channel, pixels.first, [=](const auto* samples) HWY_ATTR {
        forEachVector(pixels.count, [=](auto d, int i) HWY_ATTR {
            hn::StoreU(hn::Mul(loadFloats(d, samples + i), hn::LoadU(d, gains + i)), d, out + i);
        });
    });
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace normscope {

HWY_EXPORT(sumSquares);
HWY_EXPORT(toGains);
HWY_EXPORT(multiplySamples);

void sumSquares(const Image& image, int channel, Span pixels, std::ptrdiff_t stride, int terms, float* out) {
    HWY_DYNAMIC_DISPATCH(sumSquares)(image, channel, pixels, stride, terms, out);
}

bool toGains(float* row, int count, const Attenuation& attenuation) {
    return HWY_DYNAMIC_DISPATCH(toGains)(row, count, attenuation);
}

void multiplySamples(const Image& image, int channel, Span pixels, const float* gains, float* out) {
    HWY_DYNAMIC_DISPATCH(multiplySamples)(image, channel, pixels, gains, out);
}

} // namespace normscope
#endif
