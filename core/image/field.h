#pragma once

#include "core/image/image.h"
#include "core/image/parallel.h"
#include "core/image/scratch.h"

#include <algorithm>
#include <vector>

namespace normscope {

/// Where a kernel puts a run of floats.
struct Row {
    float* start;
    bool streamed = false; ///< It starts on a cache line, and is better written past the caches.

    Row(float* first, bool pastCaches = false)
        : start(first), streamed(pastCaches && reinterpret_cast<std::uintptr_t>(first) % 64 == 0) {}
};

/// One run of floats per channel.
struct Rows {
    float* start;
    std::ptrdiff_t stride;
    bool streamed = false; ///< Nothing will read them soon.

    Rows(float* first, std::ptrdiff_t step, bool pastCaches = false)
        : start(first), stride(step), streamed(pastCaches) {}
    Rows(const Scratch& scratch) : start(scratch.row()), stride(scratch.stride()) {}

    float* operator[](int channel) const { return start + channel * stride; }
    Row row(int channel) const { return {(*this)[channel], streamed}; }
    Rows from(int channel) const { return {(*this)[channel], stride, streamed}; }
    Rows advanced(int count) const { return {start + count, stride, streamed}; }
};

/// An image whose values are computed when they are asked for, so that a result can go to the screen or to a
/// file without ever being stored. `read` may run on many threads, and a pixel's bits never depend on the span.
struct Field {
    Shape shape;
    std::function<void(Span pixels, Rows out)> read;
    /// Only some channels, into the first rows of `out`. Empty unless that is less work than all of them.
    std::function<void(Span pixels, Span channels, Rows out)> readChannels;

    /// The span length that keeps all channels in the nearest caches.
    int bestSpan() const { return std::clamp(3072 / shape.channels / 64 * 64, 256, 1024); }
    /// A cut of the pixels into jobs worth a thread's while.
    Pieces jobs() const;
    /// Every channel of one pixel.
    std::vector<float> at(int pixel) const;
    /// Reads `pixels` a cache-sized span at a time, on the calling thread.
    /// A caller that needs the cache for data of its own asks for spans of at most `longest`.
    void visit(Span pixels, const std::function<void(Span, Rows)>& use, int longest = 1024) const;
};

/// Calls `use(x, y, count, out)` for the part of `pixels` in each row.
void forEachRow(const Shape& shape, Span pixels, Rows out, const std::function<void(int, int, int, Rows)>& use);

/// Only one of a field's channels.
Field channelOf(const Field& field, int channel);

/// `a − b`, where either may have one channel that stands for all. Throws an Error if the shapes differ otherwise.
Field difference(const Field& a, const Field& b);

} // namespace normscope
