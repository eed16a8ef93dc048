#pragma once

#include "core/image/field.h"

#include <span>

// Direct filters over scratch rows: they read and write up to Scratch::slack floats past `count`.
namespace normscope {

/// out[f] = Σ filters[f][j] · rows[j]
void weightedSums(const float* const* rows, std::span<const std::vector<float>> filters, int count, Rows out);

/// out[i] = row[i] + … + row[i + size − 1], in few sweeps.
void windowSum(const float* row, int size, int count, float* out);

} // namespace normscope
