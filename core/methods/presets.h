#pragma once

#include "core/methods/recipe.h"

namespace normscope {

struct Preset {
    QString name;
    QString source;
    Recipe recipe;
};

const std::vector<Preset>& presets();

/// Throws a UsageError that lists the presets.
const Recipe& presetNamed(const QString& name);

} // namespace normscope
