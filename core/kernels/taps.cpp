#include "core/kernels/taps.h"

#include <array>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/taps.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

/// The loads straddle cache lines, so several filters share each.
template <int Filters>
void weightedSumsOf(const float* const* rows, const std::vector<float>* filters, int count, Rows out) {
    const Floats d;
    const std::ptrdiff_t n = static_cast<int>(hn::Lanes(d));
    constexpr int vectors = hn::MaxLanes(Floats()) >= 16 || Filters < 3 ? 4 : 2;
    for (std::ptrdiff_t i = 0; i < count; i += vectors * n) {
        std::array<std::array<hn::Vec<Floats>, Filters>, vectors> sums{};
        for (std::size_t j = 0; j < filters[0].size(); ++j)
            for (int v = 0; v < vectors; ++v) {
                const auto x = hn::LoadU(d, rows[j] + i + v * n);
                for (int f = 0; f < Filters; ++f)
                    sums[v][f] = hn::MulAdd(hn::Set(d, filters[f][j]), x, sums[v][f]);
            }
        for (int v = 0; v < vectors; ++v)
            for (int f = 0; f < Filters; ++f)
                hn::StoreU(sums[v][f], d, out[f] + i + v * n);
    }
}

void weightedSums(const float* const* rows, std::span<const std::vector<float>> filters, int count, Rows out) {
    constexpr std::array byCount{weightedSumsOf<1>, weightedSumsOf<2>, weightedSumsOf<3>, weightedSumsOf<4>};
    forEachPiece({0, static_cast<int>(filters.size())}, byCount.size(),
                 [&](Span some) { byCount[some.count - 1](rows, &filters[some.first], count, out.from(some.first)); });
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

HWY_EXPORT(weightedSums);
HWY_EXPORT(windowSum);

void weightedSums(const float* const* rows, std::span<const std::vector<float>> filters, int count, Rows out) {
    HWY_DYNAMIC_DISPATCH(weightedSums)(rows, filters, count, out);
}

void windowSum(const float* row, int size, int count, float* out) {
    HWY_DYNAMIC_DISPATCH(windowSum)(row, size, count, out);
}

} // namespace normscope
#endif
