#pragma once

#include "core/methods/recipe.h"

#include <QDir>
#include <QJsonObject>

namespace normscope {

QJsonValue jsonOf(const Value& value);
QJsonObject jsonOf(const Values& values);

/// Records every value. Large statistics appear by their hash only.
QJsonObject recipeJson(const Recipe& recipe);
/// Looks for large statistics in `folder`. Throws an Error that names what is wrong or missing.
Recipe recipeFrom(const QJsonObject& json, const QDir& folder);

/// Writes the `.npy` of a recipe's statistics into `folder`, if they are large.
void saveStatistics(const Recipe& recipe, const QDir& folder);
void saveRecipe(const Recipe& recipe, const QString& path);
/// From a recipe file, or from a PNG or TIFF that we exported.
Recipe loadRecipe(const QString& path);

} // namespace normscope
