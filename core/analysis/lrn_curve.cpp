#include "core/analysis/lrn_curve.h"

#include "core/methods/parameter.h"

#include <algorithm>
#include <cmath>

namespace normscope {
namespace {

/// A weighted straight-line fit, gathered point by point.
class Line {
public:
    void add(double x, double y, double weight = 1) {
        weight_ += weight;
        const double dx = x - x_;
        const double dy = y - y_;
        x_ += dx * weight / weight_;
        y_ += dy * weight / weight_;
        xx_ += weight * dx * (x - x_);
        xy_ += weight * dx * (y - y_);
        yy_ += weight * dy * (y - y_);
    }
    double slope() const { return xx_ > 0 ? xy_ / xx_ : 0; }
    double intercept() const { return y_ - slope() * x_; }
    double unexplained() const { return yy_ - std::max(slope(), 0.0) * xy_; }

private:
    double weight_ = 0, x_ = 0, y_ = 0, xx_ = 0, xy_ = 0, yy_ = 0;
};

/// For a given a / k, suppression = beta · ln k + beta · ln(1 + ratio · energy) is a straight line.
Line lineAt(double ratio, const std::vector<Observation>& observations) {
    Line line;
    for (const auto& [energy, suppression] : observations)
        line.add(std::log1p(ratio * energy), suppression);
    return line;
}

/// For a given beta, so is exp(suppression / beta) = k + a · energy.
LrnCurve curveAt(double beta, const std::vector<Observation>& observations) {
    Line line;
    for (const auto& [energy, suppression] : observations) {
        const double base = std::exp(suppression / beta);
        line.add(energy, base, 1 / (base * base));
    }
    return {std::max(line.slope(), 0.0), beta, std::max(line.intercept(), 0.0)};
}

double rounded(double number, int digits) {
    return QString::number(number, 'g', digits).toDouble();
}

} // namespace

double LrnCurve::residual(const std::vector<Observation>& observations) const {
    double squares = 0;
    for (const auto& [energy, suppression] : observations)
        squares += std::pow(beta * std::log(k + a * energy) - suppression, 2);
    return std::isfinite(squares) ? std::sqrt(squares / static_cast<double>(observations.size())) : HUGE_VAL;
}

LrnCurve fitCurve(const std::vector<Observation>& observations) {
    const auto [least, most] = std::ranges::minmax(observations, {}, &Observation::energy);
    const auto misfit = [&](double logRatio) { return lineAt(std::exp(logRatio), observations).unexplained(); };

    // From where the energy hardly counts to where k hardly does: first in strides, then by halving them.
    const double from = std::log(1e-5 / most.energy);
    const int strides = 20;
    double stride = (std::log(1e8 / least.energy) - from) / strides;
    std::pair best(misfit(from), from);
    for (int i = 1; i <= strides; ++i)
        best = std::min(best, {misfit(from + i * stride), from + i * stride});
    for (int i = 0; i < 26; ++i) {
        stride /= 2;
        best = std::min({best,
                         {misfit(best.second - stride), best.second - stride},
                         {misfit(best.second + stride), best.second + stride}});
    }

    const double ratio = std::exp(best.second);
    const Line line = lineAt(ratio, observations);
    const double k = std::exp(line.intercept() / line.slope());
    return std::min(LrnCurve{ratio * k, line.slope(), k}, curveAt(0.75, observations),
                    [&](const LrnCurve& a, const LrnCurve& b) {
                        const auto score = [&](const LrnCurve& curve) {
                            return curve.beta > 0 ? curve.residual(observations) : HUGE_VAL;
                        };
                        return score(a) < score(b);
                    });
}

LrnCurve roundedCurve(const LrnCurve& fitted, const std::vector<Observation>& observations) {
    const double tolerance = 1.2 * fitted.residual(observations) + 5e-8;
    const auto fits = [&](const LrnCurve& curve) { return curve.residual(observations) <= tolerance; };
    LrnCurve curve = fitted;
    // Where the effect is faint, only the product of a and beta shows; then the usual beta is the best guess.
    for (const double beta :
         {0.75, rounded(fitted.beta, 1), rounded(fitted.beta, 2), rounded(fitted.beta, 3), rounded(fitted.beta, 4)})
        if (const LrnCurve candidate = curveAt(beta, observations); fits(candidate)) {
            curve = candidate;
            break;
        }
    for (double LrnCurve::* number : {&LrnCurve::k, &LrnCurve::a, &LrnCurve::beta})
        for (int digits = 0; digits <= 8; ++digits) {
            LrnCurve candidate = curve;
            candidate.*number = digits == 0 ? 0 : rounded(curve.*number, digits);
            if (candidate.beta > 0 && (digits == 8 || fits(candidate))) {
                curve = candidate;
                break;
            }
        }
    return curve;
}

} // namespace normscope
