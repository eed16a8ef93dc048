#pragma once

#include "core/image/image.h"

namespace normscope {

/// How a file stores its numbers.
struct Encoding {
    int bits = 0;     ///< Of an integer sample; 0 for floats.
    double white = 1; ///< The value of full scale; 0 where the type does not suggest one.
    bool isUnsigned = false;
    bool tensor = false; ///< An `.npy` array rather than a picture.

    bool operator==(const Encoding&) const = default;
};

/// One image of a file.
struct Page {
    Image image;
    Image alpha; ///< Scaled to 0 … 1; null if there is none.
    Encoding encoding;
};

} // namespace normscope
