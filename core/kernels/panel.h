#pragma once

#include "core/kernels/gaussian.h"

#include <cstddef>
#include <span>

// A panel holds `panelLanes` lines side by side: sample i of line l is at [i · panelLanes + l].
namespace normscope {

inline constexpr std::ptrdiff_t panelLanes = 16;

/// Filters each line with a sum of cosines, at a cost that does not depend on the radius. The panel has
/// `length` + 2 · `radius` samples a line, and the results replace the first `length`. The data must be finite.
void slideCosines(float* panel, int length, int radius, std::span<const Cosine> cosines);

/// to[x · toStride + y] = from[y · fromStride + x], for `rows` × `columns` of `from`.
void transposeBlock(const float* from, std::ptrdiff_t fromStride, int rows, int columns, float* to,
                    std::ptrdiff_t toStride);

} // namespace normscope
