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

/// A Gaussian is an integral of cosines, so evenly spaced frequencies fit it well.
/// Least squares on the relative error gives the amplitudes. Empty if they miss the tolerance.
std::vector<Cosine> fitCosines(int radius, double sigma, int terms, double spacing) {
    constexpr int points = 33;
    const auto frequency = [&](int term) { return spacing * (term + 0.5) / radius; };
    cv::Mat1d basis(points, terms);
    for (int point = 0; point < points; ++point) {
        const double distance = radius * std::sin(CV_PI / 2 * point / (points - 1));
        for (int term = 0; term < terms; ++term)
            basis(point, term) = std::cos(frequency(term) * distance) / bell(distance, sigma);
    }
    const cv::Mat1d ones(points, 1, 1.0);
    cv::Mat1d amplitudes;
    cv::solve(basis, ones, amplitudes, cv::DECOMP_SVD);
    if (cv::norm(basis * amplitudes, ones, cv::NORM_INF) > 5e-6)
        return {};

    double total = 0;
    for (int term = 0; term < terms; ++term)
        total += amplitudes(term) * windowTotal(radius, [&](int j) { return std::cos(frequency(term) * j); });
    std::vector<Cosine> cosines(terms);
    for (int term = 0; term < terms; ++term)
        cosines[term] = {frequency(term), amplitudes(term) / total};
    return cosines;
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

std::vector<Cosine> gaussianCosines(int radius, double sigma) {
    if (radius > 5 * sigma)
        return {};
    for (const int terms : {fewCosines, manyCosines})
        for (int step = 0; step < 20; ++step) {
            // The best spacing for the default sigma first, then outwards from it.
            const double spacing = 1.85 + 0.1 * (step % 2 == 0 ? -step : step + 1) / 2;
            if (std::vector<Cosine> cosines = fitCosines(radius, sigma, terms, spacing); !cosines.empty())
                return cosines;
        }
    return {};
}

} // namespace normscope
