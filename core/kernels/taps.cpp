#include "core/kernels/taps.h"

#include "core/kernels/panel.h"

#include <algorithm>
#include <array>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/taps.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/taps-inl.h"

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

void filterPanel(float* panel, int length, Symmetric filter) {
    forEachFiltered<panelLanes>(panel, filter, length * static_cast<int>(panelLanes),
                                [=](auto d, std::ptrdiff_t i, auto filtered)
                                    HWY_ATTR { hn::StoreU(filtered, d, panel + i); });
}

/// The rows above and below the block's outputs slide through registers, from the window's ends inwards.
template <bool Anchored, class Radius>
HWY_INLINE void filterDownAs(const float* const* HWY_RESTRICT rows, const float* HWY_RESTRICT half, Radius radius,
                             int count, Rows out) {
    const Floats d;
    for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(d))) {
        const auto anchor = hn::LoadU(d, rows[radius + 1] + i);
        const auto load = [=](int row) HWY_ATTR {
            return Anchored ? hn::Sub(hn::LoadU(d, rows[row] + i), anchor) : hn::LoadU(d, rows[row] + i);
        };
        std::array above{load(0), load(1), load(2), load(3)};
        std::array below{load(2 * radius), load(2 * radius + 1), load(2 * radius + 2), load(2 * radius + 3)};
        std::array sums{hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Zero(d)};
        HWY_UNROLL(8)
        for (int j = radius; j > 0; --j) {
            for (int v = 0; v < blockRows; ++v)
                sums[v] = hn::MulAdd(hn::Set(d, half[j]), hn::Add(above[v], below[v]), sums[v]);
            above = {above[1], above[2], above[3], load(radius - j + blockRows)};
            below = {load(radius + j - 1), below[0], below[1], below[2]};
        }
        for (int v = 0; v < blockRows; ++v) {
            const auto sum = hn::MulAdd(hn::Set(d, half[0]), above[v], sums[v]);
            hn::StoreU(Anchored ? hn::Add(sum, anchor) : sum, d, out[v] + i);
        }
    }
}

void filterDown(const float* const* rows, Symmetric filter, int count, Rows out) {
    withFilter(filter, [=](auto radius, auto anchored)
                           HWY_ATTR { filterDownAs<anchored>(rows, filter.half.data(), radius, count, out); });
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace normscope {

HWY_EXPORT(weightedSum);
HWY_EXPORT(windowSum);
HWY_EXPORT(filterPanel);
HWY_EXPORT(filterDown);

void weightedSum(const float* const* rows, std::span<const float> weights, int count, float* out) {
    HWY_DYNAMIC_DISPATCH(weightedSum)(rows, weights, count, out);
}

void windowSum(const float* row, int size, int count, float* out) {
    HWY_DYNAMIC_DISPATCH(windowSum)(row, size, count, out);
}

void filterPanel(float* panel, int length, Symmetric filter) {
    HWY_DYNAMIC_DISPATCH(filterPanel)(panel, length, filter);
}

void filterDown(const float* const* rows, Symmetric filter, int count, Rows out) {
    HWY_DYNAMIC_DISPATCH(filterDown)(rows, filter, count, out);
}

} // namespace normscope
#endif
