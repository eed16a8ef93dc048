#pragma once

#include "core/image/field.h"

namespace normscope {

/// out = (stored − level) · factor, for a span of one channel.
void loadSamples(const Image& image, int channel, Span pixels, double level, double factor, float* out);

/// Whether the next pass over an image is likely to find it in the caches.
inline bool fitsInCache(const Image& image) {
    return image.bytes() < std::size_t{12} << 20;
}

/// Copies floats to their place in `image`, past the caches if the image is too large to stay in them.
/// Call `finishStoring` before another thread reads them.
void storeSamples(const float* values, const Image& image, int channel, Span pixels);
void finishStoring();

/// An image's values.
Field valuesOf(const Image& image);

/// Computes a whole field into `out`, reusing its memory where the shape allows.
void evaluate(const Field& field, Image& out);
Image evaluate(const Field& field);

} // namespace normscope
