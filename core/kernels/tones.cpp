#include "core/kernels/tones.h"

#include <array>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/tones.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

Extent extentOf(const float* row, int count) {
    const Floats d;
    const std::ptrdiff_t n = static_cast<int>(hn::Lanes(d));
    if (count >= 2 * n) {
        std::array least{hn::LoadU(d, row), hn::LoadU(d, row)};
        std::array greatest = least;
        std::array poison{hn::Zero(d), hn::Zero(d)};
        for (std::ptrdiff_t i = 0; i < count; i += 2 * n)
            for (int v = 0; v < 2; ++v) {
                const auto x = hn::LoadU(d, row + std::min(i, count - 2 * n) + v * n);
                least[v] = hn::Min(least[v], x);
                greatest[v] = hn::Max(greatest[v], x);
                poison[v] = hn::Or(poison[v], hn::Mul(x, hn::Zero(d))); // NaN unless x is finite.
            }
        if (hn::AllFalse(d, hn::IsNaN(hn::Or(poison[0], poison[1]))))
            return {hn::GetLane(hn::MinOfLanes(d, hn::Min(least[0], least[1]))),
                    hn::GetLane(hn::MaxOfLanes(d, hn::Max(greatest[0], greatest[1]))), true};
    }
    Extent extent;
    for (int i = 0; i < count; ++i)
        extent.add(std::isfinite(row[i]) ? Extent{row[i], row[i], true} : Extent{.allFinite = false});
    return extent;
}

void quantize(const float* row, int count, Range range, int top, std::uint16_t* out) {
    const bool empty = range.high == range.low;
    const double gain = empty ? 0 : top / (range.high - range.low);
    const double offset = empty ? (top + 1) / 2.0 : 0.5;
    forEachVector<Doubles>(count, [=](auto d, int i) HWY_ATTR {
        const auto y = hn::PromoteTo(d, hn::LoadU(hn::Rebind<float, decltype(d)>(), row + i));
        const auto level = hn::MulAdd(hn::Sub(y, hn::Set(d, range.low)), hn::Set(d, gain), hn::Set(d, offset));
        const auto inside = hn::Min(hn::IfThenElseZero(hn::Gt(level, hn::Zero(d)), level), hn::Set(d, top));
        const hn::Rebind<std::uint16_t, decltype(d)> narrow;
        hn::StoreU(hn::DemoteTo(narrow, hn::DemoteTo(hn::Rebind<std::int32_t, decltype(d)>(), inside)), narrow,
                   out + i);
    });
}

void clampRow(float* row, int count, Range range) {
    forEachVector(count, [=](auto d, int i) HWY_ATTR {
        const auto low = hn::Set(d, static_cast<float>(range.low));
        const auto high = hn::Set(d, static_cast<float>(range.high));
        const auto y = hn::LoadU(d, row + i);
        hn::StoreU(hn::IfThenElse(hn::Lt(y, low), low, hn::IfThenElse(hn::Gt(y, high), high, y)), d, row + i);
    });
}

void addWeighted(const float* row, int count, float weight, float* sums) {
    forEachVector(count, [=](auto d, int i) HWY_ATTR {
        hn::StoreU(hn::MulAdd(hn::Set(d, weight), hn::LoadU(d, row + i), hn::LoadU(d, sums + i)), d, sums + i);
    });
}

void gatherWeighted(const float* row, const int* starts, const float* weights, int taps, int count, float* out) {
    const hn::CappedTag<float, tapGroup> d;
    for (int i = 0; i < count; ++i, weights += taps) {
        auto sum = hn::Zero(d);
        for (int j = 0; j < taps; j += static_cast<int>(hn::Lanes(d))) {
            const auto weight = hn::LoadU(d, weights + j);
            sum = hn::MulAdd(weight, hn::IfThenElseZero(hn::Gt(weight, hn::Zero(d)), hn::LoadU(d, row + starts[i] + j)),
                             sum);
        }
        out[i] = sumOf(d, sum);
    }
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace normscope {

HWY_EXPORT(extentOf);
HWY_EXPORT(quantize);
HWY_EXPORT(clampRow);
HWY_EXPORT(addWeighted);
HWY_EXPORT(gatherWeighted);

Extent extentOf(const float* row, int count) {
    return HWY_DYNAMIC_DISPATCH(extentOf)(row, count);
}

void quantize(const float* row, int count, Range range, int top, std::uint16_t* out) {
    HWY_DYNAMIC_DISPATCH(quantize)(row, count, range, top, out);
}

void clampRow(float* row, int count, Range range) {
    HWY_DYNAMIC_DISPATCH(clampRow)(row, count, range);
}

void addWeighted(const float* row, int count, float weight, float* sums) {
    HWY_DYNAMIC_DISPATCH(addWeighted)(row, count, weight, sums);
}

void gatherWeighted(const float* row, const int* starts, const float* weights, int taps, int count, float* out) {
    HWY_DYNAMIC_DISPATCH(gatherWeighted)(row, starts, weights, taps, count, out);
}

} // namespace normscope
#endif
