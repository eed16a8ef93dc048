#include "core/kernels/gaussian.h"

#include <opencv2/core.hpp>

#include <algorithm>
#include <cmath>

namespace normscope {
namespace {

double bell(double distance, double sigma) {
    return std::exp(-0.5 * (distance / sigma) * (distance / sigma));
}

template <class Weight>
double windowTotal(int radius, const Weight& weight) {
    double total = weight(0);
    for (int j = 1; j <= radius; ++j)
        total += 2 * weight(j);
    return total;
}

/// Fits the bell of sigma 1 out to `reach`, by its relative error. A Gaussian is an integral of cosines, so evenly
/// spaced frequencies are a good start; Gauss–Newton steps then move them. Empty if they miss the tolerance.
std::vector<Cosine> fitCosines(double reach, int terms, double tolerance) {
    constexpr int points = 49;
    std::vector<Cosine> cosines(terms);
    for (int t = 0; t < terms; ++t)
        cosines[t].frequency = (t + 0.5) * 1.1 * std::sqrt(CV_PI / terms);
    const cv::Mat1d ones(points, 1, 1.0);
    cv::Mat1d slopes(points, 2 * terms); // By amplitude, and then by frequency for an amplitude of 1.
    const cv::Mat1d basis = slopes.colRange(0, terms);
    cv::Mat1d amplitudes;
    cv::Mat1d step;
    for (int round = 0; round < 12; ++round) {
        for (int point = 0; point < points; ++point) {
            const double x = reach * std::sin(CV_PI / 2 * point / (points - 1));
            for (int t = 0; t < terms; ++t) {
                slopes(point, t) = std::cos(cosines[t].frequency * x) / bell(x, 1);
                slopes(point, terms + t) = -x * std::sin(cosines[t].frequency * x) / bell(x, 1);
            }
        }
        cv::solve(basis, ones, amplitudes, cv::DECOMP_SVD);
        for (int t = 0; t < terms; ++t)
            cosines[t].amplitude = amplitudes(t);
        const cv::Mat1d residual = ones - basis * amplitudes;
        if (cv::norm(residual, cv::NORM_INF) < tolerance)
            return cosines;
        cv::solve(slopes, residual, step, cv::DECOMP_SVD);
        for (int t = 0; t < terms; ++t)
            cosines[t].frequency += step(terms + t) / amplitudes(t);
    }
    return {};
}

} // namespace

std::vector<float> gaussianHalf(int radius, double sigma, bool trimmed) {
    const double total = windowTotal(radius, [&](int j) { return bell(j, sigma); });
    const int reach = trimmed ? static_cast<int>(std::min<double>(radius, std::ceil(8 * sigma))) : radius;
    std::vector<float> half(reach + 1);
    for (int j = 0; j <= reach; ++j) // Subnormal weights would be slow.
        half[j] = static_cast<float>(std::max(bell(j, sigma) / total, 1e-30));
    return half;
}

std::vector<Cosine> gaussianCosines(int radius, double sigma, int most) {
    // A bell that is flat to a float's precision stands for all wider ones.
    const double reach = std::max(radius / sigma, 1e-4);
    // A lone bright pixel gives a result as large as the bell's total, which must still be right to 1e-3.
    const double tolerance = std::min(5e-6, 7.5e-4 / windowTotal(radius, [&](int j) { return bell(j, sigma); }));
    std::vector<Cosine> cosines;
    for (int terms = 3; terms <= std::min(most, 12) && reach <= 5.5 && cosines.empty(); terms += 3)
        cosines = fitCosines(reach, terms, tolerance);
    double total = 0;
    for (Cosine& term : cosines) {
        term.frequency *= reach / radius;
        total += term.amplitude * windowTotal(radius, [&](int j) { return std::cos(term.frequency * j); });
    }
    for (Cosine& term : cosines)
        term.amplitude /= total;
    return cosines;
}

} // namespace normscope
