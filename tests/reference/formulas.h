#pragma once

#include "core/image/image.h"

#include <optional>
#include <vector>

// The methods as their definitions state them: in doubles, slowly, and sharing no code with the engine.
namespace normscope::reference {

struct Array {
    Shape shape;
    std::vector<double> values;

    explicit Array(Shape size) : shape(size), values(size.samples()) {}
    Array(const Image& image);

    double& operator()(int c, int y, int x) { return values[c * shape.pixels() + shape.indexOf(x, y)]; }
    double operator()(int c, int y, int x) const { return values[c * shape.pixels() + shape.indexOf(x, y)]; }
};

struct Lrn {
    double alpha = 1e-4;
    double beta = 0.75;
    double k = 1;
    int size = 3;
    QString region = "across";
    QString convention = "pytorch";
};
Array lrn(const Array& input, const Lrn& settings);

struct Lcn {
    int radius = 4;
    double sigma = radius / 2.0;
    QString border = "reflect";
    QString channels = "joint";
    std::optional<double> floor;
};
Array lcn(const Array& input, const Lcn& settings);

Array whiten(const Array& input, const std::vector<Array>& set);
/// Each channel by its own mean and deviation over the set, or with `pooled` all by the same.
Array standardize(const Array& input, const std::vector<Array>& set, bool pooled);
Array zca(const Array& input, const std::vector<Array>& set, int patch, double epsilon);

Array areaAverage(const Array& input, int width, int height);

} // namespace normscope::reference
