#pragma once

#include "core/engine/fit.h"

namespace normscope {

/// How much of each disturbance survives each recipe: the change that it makes to the output, as a share of the
/// output's contrast, over the same share for the input. 1 is as without normalization, 0 is removed, and NaN is
/// a blank output. Averaged over the images.
struct RobustnessTable {
    QStringList recipes;
    QStringList disturbances;
    std::vector<Numbers> survival; ///< By disturbance, then by recipe.
    int images = 0;

    QString csv() const;
};

/// On the first page of each input. Recipes that need statistics are fitted on the undisturbed inputs.
RobustnessTable measureRobustness(const std::vector<Recipe>& recipes, std::span<const Input> inputs, PageStore& store,
                                  const Observer& observer);

} // namespace normscope
