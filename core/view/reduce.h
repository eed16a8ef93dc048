#pragma once

#include "core/image/field.h"
#include "core/kernels/tones.h"

#include <QRect>

#include <optional>

namespace normscope {

/// A part of an image after area averaging.
struct Viewport {
    QSize reduced; ///< Of the whole image; no larger than it.
    QRect visible; ///< Within `reduced`.

    bool operator==(const Viewport&) const = default;
};

/// Averages a field down to a viewport without storing it, limiting values to `limits` first.
/// If `extent` is given, the same pass covers the whole field and measures it; there must then be no limits.
Image reduce(const Field& field, const Viewport& viewport, std::optional<Range> limits, Extent* extent = nullptr);

} // namespace normscope
