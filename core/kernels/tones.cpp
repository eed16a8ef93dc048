#include "core/kernels/tones.h"

#include <array>
#include <cmath>
#include <optional>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/tones.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

/// The extent of some vectors, if they prove to be finite. Two take turns, so that neither waits for the other.
class FiniteExtent {
public:
    HWY_INLINE explicit FiniteExtent(float any)
        : least_{hn::Set(Floats(), any), hn::Set(Floats(), any)}, greatest_(least_) {}

    HWY_INLINE void add(int turn, hn::Vec<Floats> x) {
        least_[turn] = hn::Min(least_[turn], x);
        greatest_[turn] = hn::Max(greatest_[turn], x);
        poison_[turn] = hn::MulAdd(x, hn::Zero(Floats()), poison_[turn]); // NaN unless x is finite.
    }

    HWY_INLINE std::optional<Extent> total() const {
        const Floats d;
        if (!hn::AllFalse(d, hn::IsNaN(hn::Add(poison_[0], poison_[1]))))
            return std::nullopt;
        return Extent{hn::GetLane(hn::MinOfLanes(d, hn::Min(least_[0], least_[1]))),
                      hn::GetLane(hn::MaxOfLanes(d, hn::Max(greatest_[0], greatest_[1]))), true};
    }

private:
    std::array<hn::Vec<Floats>, 2> least_;
    std::array<hn::Vec<Floats>, 2> greatest_;
    std::array<hn::Vec<Floats>, 2> poison_{};
};

Extent extentOf(const float* row, int count) {
    const Floats d;
    const std::ptrdiff_t n = static_cast<int>(hn::Lanes(d));
    if (count >= 2 * n) {
        FiniteExtent finite(row[0]);
        for (std::ptrdiff_t i = 0; i < count; i += 2 * n)
            for (int turn = 0; turn < 2; ++turn)
                finite.add(turn, hn::LoadU(d, row + std::min(i, count - 2 * n) + turn * n));
        if (const std::optional<Extent> extent = finite.total())
            return *extent;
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

int dropBetween(float* row, int count, float low, float high) {
    int kept = 0;
    forEachVector(count, [=, &kept](auto d, int i) HWY_ATTR {
        const auto y = hn::LoadU(d, row + i);
        const auto outside = hn::Not(hn::And(hn::Gt(y, hn::Set(d, low)), hn::Lt(y, hn::Set(d, high))));
        hn::StoreU(hn::Compress(y, outside), d, row + kept);
        kept += static_cast<int>(hn::CountTrue(d, outside));
    });
    return kept;
}

void clampRow(float* row, int count, Range range) {
    forEachVector(count, [=](auto d, int i) HWY_ATTR {
        const auto low = hn::Set(d, static_cast<float>(range.low));
        const auto high = hn::Set(d, static_cast<float>(range.high));
        const auto y = hn::LoadU(d, row + i);
        hn::StoreU(hn::IfThenElse(hn::Lt(y, low), low, hn::IfThenElse(hn::Gt(y, high), high, y)), d, row + i);
    });
}

Extent addWeighted(Rows values, int channels, int count, float weight, Rows sums) {
    const Floats d;
    const std::ptrdiff_t n = static_cast<int>(hn::Lanes(d));
    FiniteExtent finite(values[0][0]);
    for (int c = 0; c < channels; ++c) {
        float* row = values[c];
        float* total = sums[c];
        if (count % (2 * n) != 0)
            std::fill_n(row + count, 2 * n, row[0]);
        for (std::ptrdiff_t i = 0; i < count; i += 2 * n)
            for (int turn = 0; turn < 2; ++turn) {
                const auto x = hn::Load(d, row + i + turn * n);
                finite.add(turn, x);
                hn::Store(hn::MulAdd(hn::Set(d, weight), x, hn::Load(d, total + i + turn * n)), d,
                          total + i + turn * n);
            }
    }
    if (const std::optional<Extent> extent = finite.total())
        return *extent;
    Extent extent;
    for (int c = 0; c < channels; ++c)
        extent.add(extentOf(values[c], count));
    return extent;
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
HWY_EXPORT(dropBetween);
HWY_EXPORT(clampRow);
HWY_EXPORT(addWeighted);
HWY_EXPORT(gatherWeighted);

Extent extentOf(const float* row, int count) {
    return HWY_DYNAMIC_DISPATCH(extentOf)(row, count);
}

void quantize(const float* row, int count, Range range, int top, std::uint16_t* out) {
    HWY_DYNAMIC_DISPATCH(quantize)(row, count, range, top, out);
}

int dropBetween(float* row, int count, float low, float high) {
    return HWY_DYNAMIC_DISPATCH(dropBetween)(row, count, low, high);
}

void clampRow(float* row, int count, Range range) {
    HWY_DYNAMIC_DISPATCH(clampRow)(row, count, range);
}

Extent addWeighted(Rows values, int channels, int count, float weight, Rows sums) {
    return HWY_DYNAMIC_DISPATCH(addWeighted)(values, channels, count, weight, sums);
}

void gatherWeighted(const float* row, const int* starts, const float* weights, int taps, int count, float* out) {
    HWY_DYNAMIC_DISPATCH(gatherWeighted)(row, starts, weights, taps, count, out);
}

} // namespace normscope
#endif
