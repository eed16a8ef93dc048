#pragma once

#include "core/methods/recipe.h"

namespace normscope {

struct PythonFile {
    QString text;
    QString tableName; ///< Of the `.npy` that must lie beside it; empty if it needs none.
    Image table;
};

/// A self-contained module for a recipe, which checks itself against our engine when it is run as a script.
/// Throws an Error that names any step that has no faithful form in the target.
PythonFile pythonFileOf(const Recipe& recipe, Target target);

void savePython(const PythonFile& file, const QString& path);

} // namespace normscope
