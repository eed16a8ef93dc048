#include "core/kernels/taps.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/taps.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

void weightedSum(const float* const* rows, std::span<const float> weights, int count, float* out) {
    const Floats d;
    const std::ptrdiff_t n = static_cast<int>(hn::Lanes(d));
    for (std::ptrdiff_t i = 0; i < count; i += 4 * n) {
        std::array sums{hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Zero(d)};
        for (std::size_t j = 0; j < weights.size(); ++j)
            for (int v = 0; v < 4; ++v)
                sums[v] = hn::MulAdd(hn::Set(d, weights[j]), hn::LoadU(d, rows[j] + i + v * n), sums[v]);
        for (int v = 0; v < 4; ++v)
            hn::StoreU(sums[v], d, out + i + v * n);
    }
}

HWY_INLINE void addRows(const float* a, const float* b, int count, float* out) {
    const Floats d;
    for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(d)))
        hn::StoreU(hn::Add(hn::LoadU(d, a + i), hn::LoadU(d, b + i)), d, out + i);
}

/// `row` holds sums of 1, 2, 4, … neighbours in turn, and each set bit of `size` adds one of them.
void windowSum(float* row, int size, int count, float* out) {
    for (int width = 1, taken = 0; taken < size; width *= 2) {
        if ((size & width) != 0) {
            if (taken == 0)
                std::copy_n(row, count, out);
            else
                addRows(out, row + taken, count, out);
            taken += width;
        }
        if (taken < size)
            addRows(row, row + width, count + size - 2 * width, row);
    }
}

template <bool Anchored>
HWY_INLINE void symmetricSumOf(const float* const* middle, const float* half, int radius, int count, float* out) {
    const Floats d;
    const std::ptrdiff_t n = static_cast<int>(hn::Lanes(d));
    for (std::ptrdiff_t i = 0; i < count; i += 4 * n) {
        std::array sums{hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Zero(d)};
        std::array centres = sums;
        for (int v = 0; v < 4; ++v)
            centres[v] = hn::LoadU(d, middle[0] + i + v * n);
        for (int j = radius; j > 0; --j)
            for (int v = 0; v < 4; ++v) {
                auto pair = hn::Add(hn::LoadU(d, middle[-j] + i + v * n), hn::LoadU(d, middle[j] + i + v * n));
                if constexpr (Anchored)
                    pair = hn::NegMulAdd(hn::Set(d, 2), centres[v], pair);
                sums[v] = hn::MulAdd(hn::Set(d, half[j]), pair, sums[v]);
            }
        for (int v = 0; v < 4; ++v)
            hn::StoreU(hn::MulAdd(hn::Set(d, Anchored ? 1 : half[0]), centres[v], sums[v]), d, out + i + v * n);
    }
}

void symmetricSum(const float* const* rows, std::span<const float> half, bool anchored, int count, float* out) {
    const int radius = static_cast<int>(half.size()) - 1;
    if (anchored)
        symmetricSumOf<true>(rows + radius, half.data(), radius, count, out);
    else
        symmetricSumOf<false>(rows + radius, half.data(), radius, count, out);
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace normscope {

HWY_EXPORT(weightedSum);
HWY_EXPORT(windowSum);
HWY_EXPORT(symmetricSum);

void weightedSum(const float* const* rows, std::span<const float> weights, int count, float* out) {
    HWY_DYNAMIC_DISPATCH(weightedSum)(rows, weights, count, out);
}

void windowSum(float* row, int size, int count, float* out) {
    HWY_DYNAMIC_DISPATCH(windowSum)(row, size, count, out);
}

void symmetricSum(const float* const* rows, std::span<const float> half, bool anchored, int count, float* out) {
    HWY_DYNAMIC_DISPATCH(symmetricSum)(rows, half, anchored, count, out);
}

} // namespace normscope
#endif
