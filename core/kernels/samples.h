#pragma once

#include "core/image/field.h"

namespace normscope {

/// out = (stored − level) · factor, for a span of one channel.
void loadSamples(const Image& image, int channel, Span pixels, double level, double factor, Row out);

/// Whether the next pass over an image is likely to find it in the caches.
inline bool fitsInCache(const Image& image) {
    return image.bytes() < std::size_t{12} << 20;
}

/// Call this after writing streamed rows, before another thread reads them.
void finishStreaming();

/// An image's values.
Field valuesOf(const Image& image);

/// Computes a whole field into `out`, reusing its memory where the shape allows.
void evaluate(const Field& field, Image& out);
Image evaluate(const Field& field);

} // namespace normscope
