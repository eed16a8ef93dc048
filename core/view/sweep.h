#pragma once

#include "core/methods/recipe.h"

namespace normscope {

/// The values that one setting takes in a sweep. The key may also be `method` or `preset`.
struct Variation {
    QString key;
    QStringList values;

    bool operator==(const Variation&) const = default;
};

struct SweepCell {
    Recipe recipe;
    QString caption;
};

inline constexpr int mostSweepCells = 256;

/// In reading order: the first variation runs along the rows, the second down the columns.
/// Throws a UsageError if any cell is invalid.
std::vector<SweepCell> sweepCells(const Recipe& base, const std::vector<Variation>& variations);

/// What a recipe can be swept over.
QStringList sweepKeys(const Recipe& recipe);
/// A few telling values, around the current one where there is an order.
Variation suggestedVariation(const Recipe& recipe, const QString& key);

} // namespace normscope
