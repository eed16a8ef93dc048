#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace normscope {

enum class Border : std::uint8_t { Reflect, Replicate, Zero };

/// The place in 0 … size − 1 that stands for `index`, or −1 where the border is zero.
inline int sourceIndex(int index, int size, Border border) {
    if (index >= 0 && index < size)
        return index;
    if (border == Border::Zero)
        return -1;
    if (border == Border::Replicate || size == 1)
        return std::clamp(index, 0, size - 1);
    const int period = 2 * (size - 1);
    const int phase = std::abs(index) <= period ? std::abs(index) : std::abs(index) % period; // Division is slow.
    return std::min(phase, period - phase);
}

/// Completes `row`, which stands for places `from` … `to` − 1 of a line of `size`, wherever those lie outside it.
/// Each place is `Lanes` floats.
template <std::ptrdiff_t Lanes = 1>
void fillBorder(float* row, int from, int to, int size, Border border, float outside) {
    const auto fill = [&](int index) {
        float* place = row + (index - from) * Lanes;
        if (const int source = sourceIndex(index, size, border); source < 0)
            std::fill_n(place, Lanes, outside);
        else
            std::memcpy(place, row + (source - from) * Lanes, Lanes * sizeof(float));
    };
    for (int index = from; index < 0; ++index)
        fill(index);
    for (int index = size; index < to; ++index)
        fill(index);
}

} // namespace normscope
