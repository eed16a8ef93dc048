#include "core/kernels/panel.h"

#include <array>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/panel.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

/// Each term's windowed sum S obeys S[c+1] − 2·cos(ω)·S[c] + S[c−1] = (the samples at the window's two ends).
/// Doubles keep the rounding that this recurrence never forgets far below a float's precision.
template <int Terms>
void slideTerms(float* panel, int length, int radius, std::span<const Cosine> cosines) {
    const Doubles d;
    const hn::Rebind<float, Doubles> df;
    using Vector = hn::Vec<Doubles>;
    std::array<Vector, Terms> outer{};
    std::array<Vector, Terms> inner{};
    std::array<Vector, Terms> stiffness{};
    for (int t = 0; t < Terms; ++t) {
        const auto [frequency, amplitude] = cosines[t];
        outer[t] = hn::Set(d, amplitude * std::cos(frequency * radius));
        inner[t] = hn::Set(d, amplitude * std::cos(frequency * (radius + 1)));
        stiffness[t] = hn::Set(d, std::pow(2 * std::sin(frequency / 2), 2));
    }
    for (float* line = panel; line < panel + panelLanes; line += hn::Lanes(d)) {
        std::array<Vector, Terms> sums{};
        std::array<Vector, Terms> slopes{};
        auto newest = hn::Zero(d);
        auto leaving = hn::Zero(d);
        auto left = hn::Zero(d);
        for (int i = -2 * radius; i < length; ++i) {
            const auto innerPair = hn::Add(newest, leaving);
            newest = hn::PromoteTo(d, hn::Load(df, line + (i + 2 * radius) * panelLanes));
            const auto outerPair = hn::Add(newest, left);
            auto total = hn::Zero(d);
            for (int t = 0; t < Terms; ++t) {
                const auto pushed = hn::NegMulAdd(inner[t], innerPair, hn::Mul(outer[t], outerPair));
                slopes[t] = hn::NegMulAdd(stiffness[t], sums[t], hn::Add(slopes[t], pushed));
                sums[t] = hn::Add(sums[t], slopes[t]);
                total = t == 0 ? sums[t] : hn::Add(total, sums[t]);
            }
            if (i >= 0) {
                left = leaving;
                leaving = hn::PromoteTo(d, hn::Load(df, line + i * panelLanes));
                hn::Store(hn::DemoteTo(df, total), df, line + i * panelLanes);
            }
        }
    }
}

void slideCosines(float* panel, int length, int radius, std::span<const Cosine> cosines) {
    if (cosines.size() == fewCosines)
        slideTerms<fewCosines>(panel, length, radius, cosines);
    else
        slideTerms<manyCosines>(panel, length, radius, cosines);
}

HWY_INLINE void transposeSingly(const float* from, std::ptrdiff_t fromStride, int rows, int columns, float* to,
                                std::ptrdiff_t toStride) {
    for (int y = 0; y < rows; ++y)
        for (int x = 0; x < columns; ++x)
            to[x * toStride + y] = from[y * fromStride + x];
}

HWY_INLINE void transposeFour(const float* from, std::ptrdiff_t fromStride, float* to, std::ptrdiff_t toStride) {
#if HWY_TARGET == HWY_SCALAR
    transposeSingly(from, fromStride, 4, 4, to, toStride);
#else
    const hn::Full128<float> d;
    const auto row = [=](int y) HWY_ATTR { return hn::LoadU(d, from + y * fromStride); };
    const auto lowEven = hn::InterleaveLower(d, row(0), row(2));
    const auto lowOdd = hn::InterleaveLower(d, row(1), row(3));
    const auto highEven = hn::InterleaveUpper(d, row(0), row(2));
    const auto highOdd = hn::InterleaveUpper(d, row(1), row(3));
    hn::StoreU(hn::InterleaveLower(d, lowEven, lowOdd), d, to);
    hn::StoreU(hn::InterleaveUpper(d, lowEven, lowOdd), d, to + toStride);
    hn::StoreU(hn::InterleaveLower(d, highEven, highOdd), d, to + 2 * toStride);
    hn::StoreU(hn::InterleaveUpper(d, highEven, highOdd), d, to + 3 * toStride);
#endif
}

void transposeBlock(const float* from, std::ptrdiff_t fromStride, int rows, int columns, float* to,
                    std::ptrdiff_t toStride) {
    const int wholeRows = rows / 4 * 4;
    const int wholeColumns = columns / 4 * 4;
    for (int y = 0; y < wholeRows; y += 4)
        for (int x = 0; x < wholeColumns; x += 4)
            transposeFour(from + y * fromStride + x, fromStride, to + x * toStride + y, toStride);
    transposeSingly(from + wholeColumns, fromStride, wholeRows, columns - wholeColumns, to + wholeColumns * toStride,
                    toStride);
    transposeSingly(from + wholeRows * fromStride, fromStride, rows - wholeRows, columns, to + wholeRows, toStride);
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace normscope {

HWY_EXPORT(slideCosines);
HWY_EXPORT(transposeBlock);

void slideCosines(float* panel, int length, int radius, std::span<const Cosine> cosines) {
    HWY_DYNAMIC_DISPATCH(slideCosines)(panel, length, radius, cosines);
}

void transposeBlock(const float* from, std::ptrdiff_t fromStride, int rows, int columns, float* to,
                    std::ptrdiff_t toStride) {
    HWY_DYNAMIC_DISPATCH(transposeBlock)(from, fromStride, rows, columns, to, toStride);
}

} // namespace normscope
#endif
