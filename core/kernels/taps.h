#pragma once

#include <span>

// Direct filters over scratch rows: they read and write up to Scratch::slack floats past `count`.
namespace normscope {

/// out = Σ weights[j] · rows[j]. `out` may be rows[0].
void weightedSum(const float* const* rows, std::span<const float> weights, int count, float* out);

/// out[i] = row[i] + … + row[i + size − 1], in about log(size) sweeps. Overwrites `row`.
void windowSum(float* row, int size, int count, float* out);

/// A symmetric filter whose weights sum to 1: `half[j]` weighs the rows j before and j after the middle one of
/// `rows`. With `anchored`, differences from the middle are summed, so that flat data comes out exactly
/// unchanged, but an infinity turns into NaN. `out` may be rows[0].
void symmetricSum(const float* const* rows, std::span<const float> half, bool anchored, int count, float* out);

} // namespace normscope
