#include "core/view/sweep.h"

#include "core/image/error.h"
#include "core/methods/presets.h"
#include "core/methods/registry.h"

#include <cmath>

namespace normscope {
namespace {

bool choosesMethod(const Variation& variation) {
    return variation.key == "method" || variation.key == "preset";
}

Recipe varied(const Recipe& recipe, const QString& key, const QString& value) {
    if (key == "method")
        return recipe.withMethod(value);
    if (key == "preset")
        return presetNamed(value);
    return recipe.with({{key, recipe.parameter(key).parse(value)}});
}

Numbers numbersAround(const Parameter& parameter, const Slider& slider, const Value& current) {
    const bool whole = parameter.kind == Kind::Integer;
    const auto* number = std::get_if<double>(&current);
    const double middle = number && *number > 0 ? *number : std::sqrt(slider.from * slider.to);
    if (whole && !slider.logarithmic)
        return {1, 3, 5, 9};
    if (!slider.logarithmic)
        return {0.25, 0.5, 0.75, 1};
    const double step = slider.to / slider.from > 1e4 ? 10 : 2;
    return {middle / step, middle, middle * step, middle * step * step};
}

} // namespace

std::vector<SweepCell> sweepCells(const Recipe& base, const std::vector<Variation>& variations) {
    if (variations.size() > 2 || (variations.size() == 2 && variations[0].key == variations[1].key))
        throw UsageError("a sweep varies one setting, or two different ones");
    qsizetype count = 1;
    for (const Variation& variation : variations)
        count *= variation.values.size();
    if (count < 1 || count > mostSweepCells)
        throw UsageError(QString("a sweep has from 1 to %1 cells").arg(mostSweepCells));

    std::vector<SweepCell> cells;
    for (qsizetype index = 0; index < count; ++index) {
        Recipe recipe = base;
        QStringList caption;
        for (const bool methodsTurn : {true, false}) // The method decides which settings there are.
            for (qsizetype rest = index; const Variation& variation : variations) {
                const QString value = variation.values[rest % variation.values.size()].trimmed();
                rest /= variation.values.size();
                if (choosesMethod(variation) != methodsTurn)
                    continue;
                recipe = varied(recipe, variation.key, value);
                caption << (variation.key == "method" ? recipe.method().title
                            : methodsTurn             ? value
                                                      : variation.key + ' ' + value);
            }
        cells.push_back({recipe, caption.isEmpty() ? recipe.caption() : caption.join("  ")});
    }
    return cells;
}

QStringList sweepKeys(const Recipe& recipe) {
    QStringList keys;
    for (const Parameter& parameter : recipe.method().parameters)
        if (parameter.kind != Kind::List)
            keys << parameter.key;
    return keys << "input-scale" << "method" << "preset";
}

Variation suggestedVariation(const Recipe& recipe, const QString& key) {
    Variation variation{key};
    if (key == "method") {
        for (const Method& method : methods())
            variation.values << method.name;
    } else if (key == "preset") {
        for (const Preset& preset : presets())
            if (&preset.recipe.method() == &recipe.method() || recipe.method().parameters.empty())
                variation.values << preset.name;
    } else if (const Parameter& parameter = recipe.parameter(key); parameter.slider) {
        for (const double number : numbersAround(parameter, *parameter.slider, recipe.values().at(key)))
            variation.values << roundedText(std::clamp(parameter.kind == Kind::Integer ? std::round(number) : number,
                                                       parameter.least, parameter.most));
        variation.values.removeDuplicates();
    } else {
        variation.values = parameter.words;
    }
    if (variation.values.isEmpty())
        variation.values << presets().front().name;
    return variation;
}

} // namespace normscope
