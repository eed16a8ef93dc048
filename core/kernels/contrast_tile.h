#pragma once

#include "core/kernels/contrast_rows.h"
#include "core/kernels/local_contrast.h"

namespace normscope {

/// Up to this radius, a narrow blur beats sliding cosines.
inline constexpr int widestNarrow = 16;

/// What the tiles of one measurement share.
struct ContrastJob {
    const Image& image;
    const LocalContrast& out;
    Blur blur;
    Taps taps;   ///< For the blur of the means.
    bool padded; ///< The planes' rows fill whole cache lines.
    bool streamed;
};

/// Both blurs of one tile in a single pass over its samples. Gives the sum of its deviations.
/// `level` is a typical stored value: blurring with it removed keeps faint contrast on a high level accurate.
FiniteSum measureTile(const ContrastJob& job, Span columns, Span rows, float level);

} // namespace normscope
