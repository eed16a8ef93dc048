#pragma once

#include "core/image/scratch.h"

#include <span>

// Direct filters over scratch rows: they read and write up to Scratch::slack floats past `count`.
namespace normscope {

/// out = Σ weights[j] · rows[j]. `out` may be rows[0].
void weightedSum(const float* const* rows, std::span<const float> weights, int count, float* out);

/// out[i] = row[i] + … + row[i + size − 1], in few sweeps.
void windowSum(const float* row, int size, int count, float* out);

} // namespace normscope
