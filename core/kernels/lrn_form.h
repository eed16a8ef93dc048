#pragma once

#include "core/image/field.h"

namespace normscope {

/// Local response normalization with every convention resolved: y = x · (k + a · Σ x²)^−beta.
struct LrnForm {
    int size = 1;
    int before = 0;      ///< The window's places below the centre.
    bool within = false; ///< A square in one channel, rather than a run of channels.
    double a = 0;
    double beta = 0;
    double k = 1;

    /// The part of 0 … `limit` − 1 that the window around `centre` covers.
    Span window(int centre, int limit) const;
    /// Σ x² for one sample, in doubles.
    double energyAt(const Image& image, int channel, int pixel) const;
    double gainOf(double energy) const;

    Field energies(const Image& image) const;
    Field gains(const Image& image) const;
    Field outputs(const Image& image) const;
};

} // namespace normscope
