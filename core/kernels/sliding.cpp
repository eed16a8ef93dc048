#include "core/kernels/sliding.h"

#include <cmath>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/sliding.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

constexpr std::ptrdiff_t side = panelLanes;
struct alignas(64) Square : std::array<float, side * side> {};

/// out[x][y] = square[y][x]
HWY_INLINE void storeTransposed(const Square& square, Rows out) {
#if HWY_TARGET == HWY_SCALAR
    for (int x = 0; x < side; ++x)
        for (int y = 0; y < side; ++y)
            out[x][y] = square[y * side + x];
#else
    const hn::Full128<float> d;
    for (int x = 0; x < side; x += 4)
        for (int y = 0; y < side; y += 4) {
            const auto row = [&](int j) HWY_ATTR { return hn::Load(d, &square[(y + j) * side + x]); };
            const auto lowEven = hn::InterleaveLower(d, row(0), row(2));
            const auto lowOdd = hn::InterleaveLower(d, row(1), row(3));
            const auto highEven = hn::InterleaveUpper(d, row(0), row(2));
            const auto highOdd = hn::InterleaveUpper(d, row(1), row(3));
            hn::Store(hn::InterleaveLower(d, lowEven, lowOdd), d, out[x] + y);
            hn::Store(hn::InterleaveUpper(d, lowEven, lowOdd), d, out[x + 1] + y);
            hn::Store(hn::InterleaveLower(d, highEven, highOdd), d, out[x + 2] + y);
            hn::Store(hn::InterleaveUpper(d, highEven, highOdd), d, out[x + 3] + y);
        }
#endif
}

/// Takes the steps for the `side` lines that start at place `first` of their samples.
template <int Terms>
HWY_INLINE void slideSquare(const Steps& steps, std::ptrdiff_t first, const Recurrence* HWY_RESTRICT terms,
                            double* HWY_RESTRICT carried, Square& square) {
    const Doubles d;
    const hn::Rebind<float, Doubles> df;
    for (std::ptrdiff_t lane = 0; lane < side; lane += static_cast<int>(hn::Lanes(d))) {
        const auto kept = [=](int which) HWY_ATTR { return carried + which * side + lane; };
        auto entered = hn::LoadU(d, kept(0));
        auto left = hn::LoadU(d, kept(1));
        std::array<hn::Vec<Doubles>, Terms> sums{};
        std::array<hn::Vec<Doubles>, Terms> before{};
        for (int t = 0; t < Terms; ++t) {
            sums[t] = hn::LoadU(d, kept(2 + t));
            before[t] = hn::LoadU(d, kept(2 + Terms + t));
        }
        HWY_UNROLL(2)
        for (int step = 0; step < steps.count; ++step) {
            const auto entering = hn::PromoteTo(d, hn::Load(df, steps.entering[step] + first + lane));
            const auto leaving = hn::PromoteTo(d, hn::Load(df, steps.leaving[step] + first + lane));
            const auto outerPair = hn::Add(entering, std::exchange(left, leaving));
            const auto innerPair = hn::Add(std::exchange(entered, entering), leaving);
            auto total = hn::Zero(d);
            for (int t = 0; t < Terms; ++t) {
                const auto pushed = hn::NegMulAdd(hn::Set(d, terms[t].inner), innerPair,
                                                  hn::MulSub(hn::Set(d, terms[t].outer), outerPair, before[t]));
                before[t] = sums[t];
                sums[t] = hn::MulAdd(hn::Set(d, terms[t].turn), sums[t], pushed);
                total = t == 0 ? sums[t] : hn::Add(total, sums[t]);
            }
            hn::Store(hn::DemoteTo(df, total), df, &square[step * side + lane]);
        }
        hn::StoreU(entered, d, kept(0));
        hn::StoreU(left, d, kept(1));
        for (int t = 0; t < Terms; ++t) {
            hn::StoreU(sums[t], d, kept(2 + t));
            hn::StoreU(before[t], d, kept(2 + Terms + t));
        }
    }
}

HWY_INLINE void slideSquare(const Steps& steps, std::ptrdiff_t first, std::span<const Recurrence> terms,
                            double* carried, Square& square) {
    if (terms.size() == 3)
        slideSquare<3>(steps, first, terms.data(), carried, square);
    else if (terms.size() == 6)
        slideSquare<6>(steps, first, terms.data(), carried, square);
    else if (terms.size() == 9)
        slideSquare<9>(steps, first, terms.data(), carried, square);
    else
        slideSquare<12>(steps, first, terms.data(), carried, square);
}

void slideDown(const Steps& steps, int count, std::span<const Recurrence> terms, double* carried, float* panel) {
    Square square{};
    for (std::ptrdiff_t x = 0; x < count; x += side) {
        for (int step = 0; step < steps.count; ++step) {
            hwy::Prefetch(steps.entering[step] + x + 2 * side);
            hwy::Prefetch(steps.leaving[step] + x + 2 * side);
        }
        slideSquare(steps, x, terms, carried + x * carriedBy(terms), square);
        storeTransposed(square, {panel + x * side, side});
    }
}

void slideAlong(const float* panel, int count, int radius, std::span<const Recurrence> terms, Rows out) {
    Steps steps;
    for (int step = 0; step < side; ++step) {
        steps.entering[step] = panel + step * side;
        steps.leaving[step] = panel + (step - 2 * radius - 1) * side;
    }
    std::vector<double> carried(side * carriedBy(terms));
    Square square{};
    for (int i = 0; i < count; i += side) {
        slideSquare(steps, i * side, terms, carried.data(), square);
        storeTransposed(square, out.advanced(i));
    }
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace normscope {

HWY_EXPORT(slideDown);
HWY_EXPORT(slideAlong);

std::vector<Recurrence> recurrencesOf(std::span<const Cosine> cosines, int radius) {
    std::vector<Recurrence> terms;
    for (const auto [frequency, amplitude] : cosines) {
        const double turn = 2 * std::cos(frequency);
        const double rounded = std::acos(turn / 2); // What enters must leave again at the frequency that `turn` has.
        terms.push_back({turn, amplitude * std::cos(rounded * radius), amplitude * std::cos(rounded * (radius + 1))});
    }
    return terms;
}

void slideDown(const Steps& steps, int count, std::span<const Recurrence> terms, double* carried, float* panel) {
    HWY_DYNAMIC_DISPATCH(slideDown)(steps, count, terms, carried, panel);
}

void slideAlong(const float* panel, int count, int radius, std::span<const Recurrence> terms, Rows out) {
    HWY_DYNAMIC_DISPATCH(slideAlong)(panel, count, radius, terms, out);
}

} // namespace normscope
#endif
