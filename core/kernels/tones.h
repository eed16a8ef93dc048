#pragma once

#include "core/image/field.h"

#include <algorithm>
#include <cstdint>
#include <limits>

// The row kernels between numbers and pictures.
namespace normscope {

/// The values that map to black and to white.
struct Range {
    double low = 0;
    double high = 0;

    bool operator==(const Range&) const = default;
};

/// The least and greatest finite values seen.
struct Extent {
    float least = std::numeric_limits<float>::infinity();
    float greatest = -std::numeric_limits<float>::infinity();
    bool allFinite = true;

    bool isEmpty() const { return least > greatest; }
    void add(const Extent& other) {
        *this = {std::min(least, other.least), std::max(greatest, other.greatest), allFinite && other.allFinite};
    }
};

Extent extentOf(const float* row, int count);

/// round(top · clamp((y − low) / (high − low))): the one mapping for the screen and for files.
/// An empty range gives mid-gray, and NaN gives 0.
void quantize(const float* row, int count, Range range, int top, std::uint16_t* out);

/// Moves to the front of a scratch row all but the values strictly between `low` and `high`, and counts them.
int dropBetween(float* row, int count, float low, float high);

/// Limits values to the range; NaN stays.
void clampRow(float* row, int count, Range range);

/// sums += weight · values, for scratch rows. Gives the extent of the values.
/// Unless `count` is a multiple of 32, up to that many places past it are spoilt in both.
Extent addWeighted(Rows values, int channels, int count, float weight, Rows sums);

/// out[i] = Σ weights[i · taps + j] · row[starts[i] + j], leaving out the samples whose weight is 0.
/// `taps` is a multiple of `tapGroup`, and `row` a scratch row.
inline constexpr int tapGroup = 4;
void gatherWeighted(const float* row, const int* starts, const float* weights, int taps, int count, float* out);

} // namespace normscope
