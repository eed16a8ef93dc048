#include "tests/reference/formulas.h"

#include <opencv2/core.hpp>

#include <cmath>
#include <functional>
#include <numeric>

namespace normscope::reference {
namespace {

Array tabulate(Shape shape, const std::function<double(int c, int y, int x)>& value) {
    Array out(shape);
    for (int c = 0; c < shape.channels; ++c)
        for (int y = 0; y < shape.height; ++y)
            for (int x = 0; x < shape.width; ++x)
                out(c, y, x) = value(c, y, x);
    return out;
}

/// Σ term(i) for i from `first` to `last`.
template <class Term>
double sum(int first, int last, const Term& term) {
    double total = 0;
    for (int i = first; i <= last; ++i)
        total += term(i);
    return total;
}

double extended(const Array& a, int c, int y, int x, int border) {
    y = cv::borderInterpolate(y, a.shape.height, border);
    x = cv::borderInterpolate(x, a.shape.width, border);
    return y < 0 || x < 0 ? 0 : a(c, y, x);
}

Array blur(const Array& a, const Lcn& settings) {
    const int r = settings.radius;
    const int border = settings.border == "reflect"     ? cv::BORDER_REFLECT_101
                       : settings.border == "replicate" ? cv::BORDER_REPLICATE
                                                        : cv::BORDER_CONSTANT;
    std::vector<double> bell(r + 1);
    for (int i = 0; i <= r; ++i)
        bell[i] = std::exp(-i * i / (2 * settings.sigma * settings.sigma));
    const double total = sum(-r, r, [&](int i) { return bell[std::abs(i)]; });
    const auto along = [&](const Array& from, int down, int right) {
        return tabulate(a.shape, [&](int c, int y, int x) {
            return sum(-r, r, [&](int i) {
                return bell[std::abs(i)] / total * extended(from, c, y + i * down, x + i * right, border);
            });
        });
    };
    return along(along(a, 0, 1), 1, 0);
}

std::pair<double, double> meanAndDeviation(const std::vector<double>& values) {
    const int count = static_cast<int>(values.size());
    const double mean = std::reduce(values.begin(), values.end()) / count;
    return {mean, std::sqrt(sum(0, count - 1, [&](int i) { return std::pow(values[i] - mean, 2); }) / count)};
}

std::vector<double> finiteValues(const std::vector<Array>& set, std::optional<int> channel) {
    std::vector<double> values;
    for (const Array& each : set)
        for (std::ptrdiff_t i = 0; i < each.shape.samples(); ++i)
            if (std::isfinite(each.values[i]) && (!channel || i / each.shape.pixels() == *channel))
                values.push_back(each.values[i]);
    return values;
}

} // namespace

Array::Array(const Image& image)
    : Array(tabulate(image.shape(), [&](int c, int y, int x) { return image.value(c, image.shape().indexOf(x, y)); })) {
}

Array lrn(const Array& input, const Lrn& settings) {
    const int n = settings.size;
    const bool within = settings.region == "within";
    const int first = -n / 2 + (settings.convention == "onnx" && n % 2 == 0 ? 1 : 0);
    const int last = first + n - 1;
    const double a = settings.alpha / (settings.convention == "tensorflow" ? 1 : within ? n * n : n);
    const double k = settings.convention == "caffe" && within ? 1 : settings.k;
    const auto square = [&](int c, int y, int x) {
        return c < 0 || c >= input.shape.channels ? 0 : std::pow(extended(input, c, y, x, cv::BORDER_CONSTANT), 2);
    };
    return tabulate(input.shape, [&](int c, int y, int x) {
        const double energy = sum(first, last, [&](int i) {
            return within ? sum(first, last, [&](int j) { return square(c, y + i, x + j); }) : square(c + i, y, x);
        });
        return input(c, y, x) == 0 ? 0 : input(c, y, x) * std::pow(k + a * energy, -settings.beta);
    });
}

Array lcn(const Array& input, const Lcn& settings) {
    const int channels = input.shape.channels;
    const int groups = settings.channels == "joint" ? 1 : channels;
    const auto pooled = [&](const Array& a, int power) {
        return tabulate(a.shape.withChannels(groups), [&](int group, int y, int x) {
            return groups > 1 ? std::pow(a(group, y, x), power)
                              : sum(0, channels - 1, [&](int c) { return std::pow(a(c, y, x), power); }) / channels;
        });
    };
    const Array m = blur(pooled(input, 1), settings);
    const Array v = tabulate(input.shape, [&](int c, int y, int x) { return input(c, y, x) - m(c % groups, y, x); });
    Array s = blur(pooled(v, 2), settings);
    for (double& value : s.values)
        value = std::sqrt(value);
    std::vector<double> floors(groups);
    for (int group = 0; group < groups; ++group)
        floors[group] = settings.floor.value_or(meanAndDeviation(finiteValues({s}, group)).first);
    return tabulate(input.shape, [&](int c, int y, int x) {
        return v(c, y, x) / std::max(s(c % groups, y, x), std::max(1e-4, floors[c % groups]));
    });
}

Array whiten(const Array& input, const std::vector<Array>& set) {
    return tabulate(input.shape, [&](int c, int y, int x) {
        std::vector<double> values(set.size());
        std::ranges::transform(set, values.begin(),
                               [&](const Array& each) { return each(c % each.shape.channels, y, x); });
        const auto [mean, deviation] = meanAndDeviation(values);
        return (input(c, y, x) - mean) / std::max(deviation, 1e-4);
    });
}

Array standardize(const Array& input, const std::vector<Array>& set, bool pooled) {
    std::vector<std::pair<double, double>> moments(input.shape.channels);
    for (int c = 0; c < input.shape.channels; ++c)
        moments[c] = meanAndDeviation(finiteValues(set, pooled ? std::nullopt : std::optional(c)));
    return tabulate(input.shape, [&](int c, int y, int x) {
        return (input(c, y, x) - moments[c].first) / std::max(moments[c].second, 1e-4);
    });
}

Array zca(const Array& input, const std::vector<Array>& set, int patch, double epsilon) {
    std::vector<double> means(input.shape.channels);
    for (int c = 0; c < input.shape.channels; ++c)
        means[c] = meanAndDeviation(finiteValues(set, c)).first;
    const int area = patch * patch;
    const int length = input.shape.channels * area;
    const auto patchAt = [&](const Array& a, int y, int x) {
        cv::Mat1d row(1, length);
        for (int i = 0; i < length; ++i)
            row(i) = extended(a, i / area, y + i % area / patch - patch / 2, x + i % patch - patch / 2,
                              cv::BORDER_REFLECT_101) -
                     means[i / area];
        return row;
    };
    cv::Mat1d patches;
    for (const Array& each : set)
        for (int pixel = 0; pixel < each.shape.pixels(); ++pixel)
            patches.push_back(patchAt(each, pixel / each.shape.width, pixel % each.shape.width));
    cv::Mat1d values;
    cv::Mat1d vectors;
    cv::eigen(patches.t() * patches / patches.rows, values, vectors);
    cv::Mat1d gains;
    cv::pow(values + epsilon * cv::mean(values)[0], -0.5, gains);
    const cv::Mat1d whitening = vectors.t() * cv::Mat::diag(gains) * vectors;
    return tabulate(input.shape,
                    [&](int c, int y, int x) { return whitening.row(c * area + area / 2).dot(patchAt(input, y, x)); });
}

Array areaAverage(const Array& input, int width, int height) {
    const auto average = [](int place, double step, const auto& value) {
        return sum(static_cast<int>(place * step), static_cast<int>((place + 1) * step - 1e-9), [&](int i) {
            return (std::min(i + 1.0, (place + 1) * step) - std::max(i + 0.0, place * step)) / step * value(i);
        });
    };
    return tabulate({width, height, input.shape.channels}, [&](int c, int y, int x) {
        return average(y, 1.0 * input.shape.height / height, [&](int i) {
            return average(x, 1.0 * input.shape.width / width, [&](int j) { return input(c, i, j); });
        });
    });
}

} // namespace normscope::reference
