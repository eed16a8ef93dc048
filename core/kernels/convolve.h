#pragma once

#include "core/image/field.h"

namespace normscope {

/// Correlation of an image with a bank of square filters, borders reflected.
struct FilterBank {
    int size = 1;                            ///< Odd.
    std::vector<std::vector<float>> filters; ///< One per output channel, by input channel, row and column.
    std::vector<double> levels;              ///< Subtracted from each input channel's values first.
};

Field convolve(const Image& image, const FilterBank& bank);

/// The values, less `level`, of `columns` of row `y`. Either may reach outside the image, which is reflected.
void loadReflected(const Image& image, int channel, int y, Span columns, double level, float* out);

} // namespace normscope
