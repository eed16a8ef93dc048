#pragma once

#include "core/image/image.h"
#include "core/kernels/tones.h"

#include <array>
#include <vector>

namespace normscope {

enum class ColourMap : std::uint8_t { Gray, Viridis, Diverging };

/// As 0xAARRGGBB, which no colour map holds.
inline constexpr std::uint32_t nanColour = 0xffff00ff;

const std::array<std::uint32_t, 256>& paletteOf(ColourMap map);

/// 0xAARRGGBB pixels, not premultiplied. Copies share them.
struct Bitmap {
    int width = 0;
    int height = 0;
    bool opaque = true;
    std::shared_ptr<const std::vector<std::uint32_t>> pixels;
};

/// Three float channels as RGB, or one through a colour map. `alpha` is null, or runs from 0 to 1.
Bitmap colourize(const Image& values, const Image& alpha, Range range, ColourMap map);

} // namespace normscope
