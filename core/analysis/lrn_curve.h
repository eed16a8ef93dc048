#pragma once

#include <vector>

namespace normscope {

/// How much one sample was suppressed, ln(x / y), at the energy of its window.
struct Observation {
    double energy;
    double suppression;
};

/// suppression = beta · ln(k + a · energy)
struct LrnCurve {
    double a = 0;
    double beta = 0;
    double k = 1;

    /// The root mean square of what it leaves unexplained.
    double residual(const std::vector<Observation>& observations) const;
};

/// By least squares.
LrnCurve fitCurve(const std::vector<Observation>& observations);

/// The curve with the roundest numbers that fits about as well.
LrnCurve roundedCurve(const LrnCurve& fitted, const std::vector<Observation>& observations);

} // namespace normscope
