// The symmetric filter along a line, for kernels that go on to use each vector. Compiled once per target.
#if defined(NORMSCOPE_TAPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NORMSCOPE_TAPS_INL_H
#undef NORMSCOPE_TAPS_INL_H
#else
#define NORMSCOPE_TAPS_INL_H
#endif

#include "core/kernels/simd-inl.h"
#include "core/kernels/taps.h"

#include <array>

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

/// Calls `use(radius, anchored)`, with compile-time constants for the radii around the default.
template <class Use>
HWY_INLINE void withFilter(Symmetric filter, const Use& use) {
    withCount<3, 4, 5>(filter.radius(), [&](auto radius) HWY_ATTR {
        if (filter.anchored)
            use(radius, std::true_type());
        else
            use(radius, std::false_type());
    });
}

/// Calls `use(tag, index, filtered)` for places 0 … count − 1 of a line whose samples lie `Step` apart.
/// Place 0 is centred on sample `radius`.
template <std::ptrdiff_t Step, class Use>
HWY_INLINE void forEachFiltered(const float* line, Symmetric filter, int count, const Use& use) {
    withFilter(filter, [&](auto radius, auto anchored) HWY_ATTR {
        const float* HWY_RESTRICT half = filter.half.data();
        const auto filterAt = [&]<int Vectors>(auto d, int first) HWY_ATTR {
            const std::ptrdiff_t n = static_cast<int>(hn::Lanes(d));
            const float* middle = line + radius * Step + first;
            std::array<hn::Vec<decltype(d)>, Vectors> centres{};
            auto sums = centres;
            for (int v = 0; v < Vectors; ++v) {
                centres[v] = hn::LoadU(d, middle + v * n);
                sums[v] = anchored ? hn::Zero(d) : hn::Mul(hn::Set(d, half[0]), centres[v]);
            }
            for (std::ptrdiff_t j = radius; j > 0; --j)
                for (int v = 0; v < Vectors; ++v) {
                    auto pair =
                        hn::Add(hn::LoadU(d, middle + v * n - j * Step), hn::LoadU(d, middle + v * n + j * Step));
                    if constexpr (anchored)
                        pair = hn::NegMulAdd(hn::Set(d, 2), centres[v], pair);
                    sums[v] = hn::MulAdd(hn::Set(d, half[j]), pair, sums[v]);
                }
            HWY_UNROLL(4)
            for (int v = 0; v < Vectors; ++v)
                use(d, first + v * n, anchored ? hn::Add(centres[v], sums[v]) : sums[v]);
        };
        const int block = 4 * static_cast<int>(hn::Lanes(Floats()));
        int done = 0;
        for (; done + block <= count; done += block)
            filterAt.template operator()<4>(Floats(), done);
        forEachVector(count - done, [&](auto d, int i) HWY_ATTR { filterAt.template operator()<1>(d, done + i); });
    });
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
