#pragma once

#include "core/methods/recipe.h"

namespace normscope {

/// What the `auto` input scale comes to for this file; any other as it is.
QString inputScaleOf(const Encoding& encoding, const Recipe& recipe);

Shape preparedShape(Shape shape, const Values& values);

/// Gray, resize and filter bank: the steps that cost time. All commute with the input scale.
Page reshaped(const Page& page, const Values& values);
/// The input scale, which touches no samples.
Page rescaled(Page page, const Recipe& recipe);

inline Page prepare(const Page& page, const Recipe& recipe) {
    return rescaled(reshaped(page, recipe.values()), recipe);
}

/// Runs a recipe's method on a prepared page. The recipe must not need a fit.
Result runMethod(const Page& prepared, const Recipe& recipe, std::any& memo);

} // namespace normscope
