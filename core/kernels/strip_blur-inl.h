// Finishes the blur of some rows, for kernels that go on to use each vector. Compiled once per target.
#if defined(NORMSCOPE_STRIP_BLUR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NORMSCOPE_STRIP_BLUR_INL_H
#undef NORMSCOPE_STRIP_BLUR_INL_H
#else
#define NORMSCOPE_STRIP_BLUR_INL_H
#endif

#include "core/kernels/simd-inl.h"
#include "core/kernels/strip_blur.h"

#include <array>
#include <numeric>

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

using RowVectors = std::array<hn::Vec<Floats>, sharedRows>;

/// The vectors at five neighbouring places, given the first and last. Shuffles cost less than loads that straddle
/// two cache lines.
HWY_INLINE auto fivePlaces([[maybe_unused]] const float* place, hn::Vec<Floats> first, hn::Vec<Floats> last) {
    const Floats d;
#if HWY_TARGET == HWY_SCALAR
    return std::array{first, hn::Load(d, place + 1), hn::Load(d, place + 2), hn::Load(d, place + 3), last};
#else
    return std::array{first, hn::CombineShiftRightLanes<1>(d, last, first),
                      hn::CombineShiftRightLanes<2>(d, last, first), hn::CombineShiftRightLanes<3>(d, last, first),
                      last};
#endif
}

/// The two filters of a `Blurring`, each for one vector of every row.
template <Taps Kind, class Radius>
class Filters {
public:
    HWY_INLINE Filters(const Blurring& rows, Radius radius)
        : windows_(rows.windows),
          lines_(rows.lines),
          own_(rows.own),
          ownMask_(rows.ownMask),
          half_(rows.half.data()),
          radius_(radius),
          rest_(static_cast<float>(2 * std::accumulate(half_ + 1, half_ + 1 + radius, 0.0))) {}

    /// Each row is loaded once: those above and below the outputs slide through registers, from the ends inwards.
    HWY_INLINE void down(std::ptrdiff_t i) const {
        const Floats d;
        const auto anchor = hn::Load(d, windows_[radius_ + 1] + i);
        const auto load = [&](std::ptrdiff_t row) HWY_ATTR {
            return anchored ? hn::Sub(hn::Load(d, windows_[row] + i), anchor) : hn::Load(d, windows_[row] + i);
        };
        RowVectors above{load(0), load(1), load(2), load(3)};
        RowVectors below{load(2 * radius_), load(2 * radius_ + 1), load(2 * radius_ + 2), load(2 * radius_ + 3)};
        RowVectors sums{};
        const auto addPairs = [&](std::ptrdiff_t j) HWY_ATTR {
            for (int row = 0; row < sharedRows; ++row)
                sums[row] = hn::MulAdd(weight(j), hn::Add(above[row], below[row]), sums[row]);
            above = {above[1], above[2], above[3], load(radius_ - j + sharedRows)};
            below = {load(radius_ + j - 1), below[0], below[1], below[2]};
        };
        std::ptrdiff_t j = radius_;
        for (; j % 4 != 0; --j)
            addPairs(j);
        for (; j > 0; j -= 4) // After four steps, each row is back in its register.
            for (int step = 0; step < 4; ++step)
                addPairs(j - step);
        for (int row = 0; row < sharedRows; ++row) {
            const auto blurred = hn::MulAdd(weight(0), above[row], sums[row]);
            const auto excess = hn::MulSub(hn::Set(d, rest_), above[row], sums[row]);
            hn::Store(anchored ? hn::Add(blurred, anchor) : blurred, d, lines_[row] + i);
            if constexpr (Kind != Taps::All)
                hn::Store(anchored ? excess : hn::MulAdd(weight(0), excess, hn::Mul(hn::Set(d, rest_), above[row])), d,
                          own_[row] + (i & ownMask_));
        }
    }

    HWY_INLINE RowVectors along(std::ptrdiff_t i) const {
        const Floats d;
        RowVectors centres{};
        RowVectors sums{};
        for (int row = 0; row < sharedRows; ++row) {
            centres[row] = hn::Load(d, lines_[row] + i);
            if constexpr (Kind == Taps::All)
                sums[row] = hn::Mul(weight(0), centres[row]);
        }
        RowVectors leftmost = centres;
        RowVectors rightmost = centres;
        const auto addPairs = [&](std::ptrdiff_t done, std::ptrdiff_t count) HWY_ATTR {
            HWY_UNROLL(4)
            for (int row = 0; row < sharedRows; ++row) {
                const float* middle = lines_[row] + i;
                const auto left = fivePlaces(middle - done - 4, hn::LoadU(d, middle - done - 4), leftmost[row]);
                const auto right = fivePlaces(middle + done, rightmost[row], hn::LoadU(d, middle + done + 4));
                HWY_UNROLL(4)
                for (int by = 1; by <= 4; ++by) {
                    auto pair = hn::Add(left[4 - by], right[by]);
                    if constexpr (anchored)
                        pair = hn::NegMulAdd(hn::Set(d, 2), centres[row], pair);
                    if (by <= count)
                        sums[row] = hn::MulAdd(weight(done + by), pair, sums[row]);
                }
                leftmost[row] = left[0];
                rightmost[row] = right[4];
            }
        };
        std::ptrdiff_t done = 0;
        for (; done + 4 <= radius_; done += 4)
            addPairs(done, 4);
        if (done < radius_)
            addPairs(done, radius_ - done);
        return sums;
    }

private:
    static constexpr bool anchored = Kind == Taps::Differences;

    HWY_INLINE hn::Vec<Floats> weight(std::ptrdiff_t distance) const { return hn::Set(Floats(), half_[distance]); }

    const float* const* windows_;
    Rows lines_;
    RowPlaces own_;
    std::ptrdiff_t ownMask_;
    const float* half_;
    Radius radius_;
    float rest_; ///< 1 less the centre's weight.
};

/// Calls `use(index, sums)` for whole vectors that cover the columns. The vertical filter runs a little ahead in the
/// same loop, so that the caller's traffic with memory never pauses for it.
template <Taps Kind, int... CommonRadii, class Use>
HWY_INLINE void forEachBlurred(const Blurring& rows, Fetching coming, const Use& use) {
    withCount<CommonRadii...>(static_cast<int>(rows.half.size()) - 1, [&](auto radius) HWY_ATTR {
        const Filters<Kind, decltype(radius)> filters(rows, radius);
        const std::ptrdiff_t n = static_cast<int>(hn::Lanes(Floats()));
        const std::ptrdiff_t lag = lagOf(radius);
        const std::ptrdiff_t first = rows.columns.first;
        const std::ptrdiff_t end = rows.columns.end();
        const bool down = radius > 0 && rows.windows != nullptr;
        const auto fetch = [&](std::ptrdiff_t i) {
            for (const std::byte* samples : coming.channels)
                for (int row = 0; row < sharedRows; ++row)
                    hwy::Prefetch(samples + row * coming.rowBytes + i * coming.sampleBytes);
        };
        for (std::ptrdiff_t i = first - wholeLines(radius); i < first + lag; i += n) {
            fetch(i);
            if (down)
                filters.down(i);
        }
        for (std::ptrdiff_t i = first; i < end; i += n) {
            fetch(i + lag);
            if (down)
                filters.down(i + lag);
            use(i, filters.along(i));
        }
    });
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
