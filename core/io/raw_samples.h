#pragma once

#include "core/image/field.h"
#include "core/image/page.h"

namespace normscope {

/// A file's sample type, in NumPy's terms.
struct NumberType {
    char kind; ///< 'u', 'i', 'f' or 'b'
    int size;

    bool isKnown() const;
    /// What we keep it as: unsigned 8 and 16 bits stay, and all else becomes float.
    SampleType kept() const;
    Encoding encoding() const;
};

/// Throws an Error unless there is the memory to decode a page and work on it.
void requireMemory(const Shape& shape, NumberType type);
std::size_t physicalMemory();

/// Converts `count` samples in this machine's byte order to the type that they are kept as.
void convertSamples(const void* from, NumberType type, std::ptrdiff_t count, void* to);

/// Spreads samples that are interleaved by pixel over `pixels` of the image's planes.
void deinterleave(const void* from, NumberType type, const Image& image, Span pixels);

/// Hands over a field's values, interleaved by pixel, a few whole rows at a time and in order.
void forEachInterleaved(const Field& field, const std::function<void(Span rows, float* samples)>& use);

} // namespace normscope
