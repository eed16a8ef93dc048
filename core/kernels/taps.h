#pragma once

#include "core/image/field.h"

#include <array>
#include <span>

// Direct filters over scratch rows: they read and write up to Scratch::slack floats past `count`.
namespace normscope {

/// out = Σ weights[j] · rows[j]. `out` may be rows[0].
void weightedSum(const float* const* rows, std::span<const float> weights, int count, float* out);

/// out[i] = row[i] + … + row[i + size − 1], in few sweeps.
void windowSum(const float* row, int size, int count, float* out);

/// A symmetric filter whose weights sum to 1.
struct Symmetric {
    std::span<const float> half; ///< The weights at distances 0 … radius.
    /// Differences from a sample in the window are summed, so that flat data comes out exactly unchanged.
    /// An infinity then turns into NaN.
    bool anchored;

    int radius() const { return static_cast<int>(half.size()) - 1; }
};

inline constexpr std::array wholeWeight{1.0F};
inline constexpr Symmetric unfiltered{wholeWeight, false};

/// Filters each line of a panel that has `length` + 2 · radius samples. The results replace the first `length`.
void filterPanel(float* panel, int length, Symmetric filter);

/// Filters down `blockRows` + 2 · radius rows, which gives `blockRows`. Each row is loaded once for all of them.
inline constexpr int blockRows = 4;
void filterDown(const float* const* rows, Symmetric filter, int count, Rows out);

} // namespace normscope
