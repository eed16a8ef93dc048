#include "core/kernels/taps.h"

#include <array>
#include <utility>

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

/// out = `terms` runs of `row` that lie `step` apart, added to `base` if there is one.
HWY_INLINE void addRuns(const float* base, const float* row, std::ptrdiff_t step, int terms, int count, float* out) {
    const Floats d;
    withCount<1, 2, 3, 4>(terms, [=](auto runs) HWY_ATTR {
        for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(d))) {
            auto sum = base ? hn::Load(d, base + i) : hn::Zero(d);
            for (int run = 0; run < runs; ++run)
                sum = hn::Add(sum, hn::LoadU(d, row + run * step + i));
            hn::Store(sum, d, out + i);
        }
    });
}

/// Sums of 1, 4, 16, … neighbours are made in turn, and each base-4 digit of `size` adds that many of one kind.
void windowSum(const float* row, int size, int count, float* out) {
    const Scratch wider(count + size);
    for (int width = 1, taken = 0; taken < size; width *= 4) {
        if (const int digit = size / width % 4; digit > 0) {
            addRuns(taken == 0 ? nullptr : out, row + taken, width, digit, count, out);
            taken += digit * width;
        }
        if (taken < size)
            addRuns(nullptr, std::exchange(row, wider.row()), width, 4, count + size - 4 * width, wider.row());
    }
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace normscope {

HWY_EXPORT(weightedSum);
HWY_EXPORT(windowSum);

void weightedSum(const float* const* rows, std::span<const float> weights, int count, float* out) {
    HWY_DYNAMIC_DISPATCH(weightedSum)(rows, weights, count, out);
}

void windowSum(const float* row, int size, int count, float* out) {
    HWY_DYNAMIC_DISPATCH(windowSum)(row, size, count, out);
}

} // namespace normscope
#endif
