#pragma once

#include "core/image/field.h"
#include "core/image/page.h"
#include "core/methods/parameter.h"

#include <QRect>

#include <any>
#include <span>

namespace normscope {

/// An intermediate result that can be viewed.
struct Stage {
    QString key;
    QString title;
};

/// One line of a worked example: `name` = `working` = `value`.
struct Step {
    QString name;
    QString working;
    double value;
};

/// How one output value comes about. The last step is that value.
struct Explanation {
    std::vector<Step> steps;
    QRect window;  ///< The pixels that it draws on.
    Span channels; ///< The channels that it draws on.
};

struct Result {
    Field output;
    std::vector<Field> stages; ///< In the order of Method::stages.
    std::function<Explanation(QPoint, int channel)> explain;
};

/// What a method runs on.
struct Task {
    const Page& page; ///< Prepared.
    const Values& values;
    const Image& statistics; ///< From the method's Fitter; null if it needs none.
    std::any& memo;          ///< The method's own, kept between runs. A Result is valid until its memo is used again.
};

/// Gathers statistics over a set, a few images at a time.
class Fitter {
public:
    virtual ~Fitter() = default;
    /// Each image has the set's channel count, or one channel that stands for all.
    virtual void add(std::span<const Image> images) = 0;
    /// A table of doubles or floats. The fitter then starts afresh, and may overwrite that table to gather the next.
    virtual Image finish() = 0;
};

/// A remark to show beside the control for `key`, or under the formula if that is empty.
struct Hint {
    QString key;
    QString text;
};

/// What hints may know of the data.
struct Facts {
    int channels = 0;
    double peak = 0; ///< The largest magnitude.
    int setSize = 0;
};

enum class Target : std::uint8_t { NumPy, PyTorch };

/// A Python function with the method's name. It takes `x`, as (H, W, C) for NumPy or (N, C, H, W) for PyTorch, and
/// `table` if there is one. It finds each setting in a constant named by its key in capitals, and may call
/// `pad(x, radius, border)`.
struct PythonCode {
    QString function;
    Image table;
};

/// A normalization: what it declares, and its mathematics. Add one to the list in registry.cpp.
struct Method {
    QString name;
    QString title;
    QString summary;
    std::vector<Parameter> parameters;
    std::vector<Stage> stages;
    bool deepPicturesAsBytes = false; ///< The `auto` input scale maps 9- to 16-bit pictures to 0 … 255.
    bool scaleIsThePoint = false;     ///< A stretched picture would discard the effect, so exports default to numbers.
    bool needsOneSize = false;        ///< Of all the images in its set.

    /// Rich text.
    std::function<QString(const Values&)> formula;
    std::function<Result(const Task&)> run;

    /// Throws a UsageError for values that do not go together.
    std::function<void(const Values&)> check = [](const Values&) {};
    /// Remarks that the settings alone call for.
    std::function<std::vector<Hint>(const Values&)> warnings = [](const Values&) { return std::vector<Hint>(); };
    std::function<std::vector<Hint>(const Values&, const Facts&)> hints = [](const Values&, const Facts&) {
        return std::vector<Hint>();
    };
    std::function<bool(const Values&)> needsFit = [](const Values&) { return false; };
    std::function<std::unique_ptr<Fitter>(const Values&, Shape)> fitter;
    /// Empty if the method has no faithful form in Python.
    std::function<PythonCode(const Values&, const Image& statistics, Target)> python;
};

/// A method's memo as a `T`, which starts afresh if it held anything else.
template <class T>
T& memoAs(std::any& memo) {
    if (auto* kept = std::any_cast<T>(&memo))
        return *kept;
    return memo.emplace<T>();
}

/// The `epsilon` setting of the methods that divide by a deviation.
Parameter epsilonParameter();

/// The square of pixels within `radius` of one.
QRect squareAround(QPoint pixel, int radius);

/// Throws an Error unless `image` has `expected` channels, or one that stands for three.
void requireChannels(const Image& image, int expected);

/// `pattern` with %1, %2, … replaced by the numbers, rounded for reading.
QString withNumbers(QString pattern, std::initializer_list<double> numbers);

} // namespace normscope
