#pragma once

#include "core/image/image.h"

namespace normscope {

inline constexpr int gaborChannels = 32;

/// Rectified responses of a gray image to odd Gabor filters: 16 directions in turn (8 orientations, then their
/// opposite signs) at a wavelength of 4 pixels, then the same at 8. A step of height h gives about h.
Image gaborResponses(const Image& gray);

} // namespace normscope
