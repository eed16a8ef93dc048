#pragma once

#include "core/image/field.h"
#include "core/kernels/gaussian.h"

#include <array>
#include <span>

// Filters by a sum of cosines, at a cost that does not depend on the radius. The data must be finite.
// A panel holds `panelLanes` lines side by side: sample i of line l is at [i · panelLanes + l].
namespace normscope {

inline constexpr int panelLanes = 16;

/// A term's sum S over a window obeys S[c+1] = turn · S[c] − S[c−1] + outer · (the samples at c ± (radius + 1))
/// − inner · (those at c ± radius). This never forgets its rounding, which in doubles is about 1e-13 of a line's
/// largest sum.
struct Recurrence {
    double turn;
    double outer;
    double inner;
};
std::vector<Recurrence> recurrencesOf(std::span<const Cosine> cosines, int radius);

/// The doubles that one line carries from step to step. They start as 0.
inline int carriedBy(std::span<const Recurrence> terms) {
    return 2 * static_cast<int>(terms.size()) + 2;
}

/// For each of a few steps, the samples that enter the window and those that entered 2 · radius + 1 steps before.
struct Steps {
    int count = panelLanes;
    std::array<const float*, panelLanes> entering{};
    std::array<const float*, panelLanes> leaving{};
};

/// Moves the windows of `count` columns of scratch rows down. Each step's results become a line of `panel`.
void slideDown(const Steps& steps, int count, std::span<const Recurrence> terms, double* carried, float* panel);

/// out[l][i] = the sum over samples i − 2 · radius … i of line l. The 2 · radius + 1 before the panel must be 0.
void slideAlong(const float* panel, int count, int radius, std::span<const Recurrence> terms, Rows out);

} // namespace normscope
