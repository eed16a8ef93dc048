#include "core/view/colours.h"

#include "core/image/parallel.h"

#include <opencv2/imgproc.hpp>

#include <cmath>
#include <numeric>

namespace normscope {
namespace {

using Palette = std::array<std::uint32_t, 256>;

std::uint32_t packed(std::uint32_t red, std::uint32_t green, std::uint32_t blue) {
    return 0xff000000 | red << 16 | green << 8 | blue;
}

Palette makePalette(ColourMap map) {
    cv::Mat1b levels(1, 256);
    std::iota(levels[0], levels[0] + 256, 0);
    cv::Mat3b bgr;
    if (map == ColourMap::Viridis) {
        cv::applyColorMap(levels, bgr, cv::COLORMAP_VIRIDIS);
    } else if (map == ColourMap::Gray) {
        cv::cvtColor(levels, bgr, cv::COLOR_GRAY2BGR);
    } else {
        const cv::Mat3b stops({1, 5}, {{120, 50, 10}, {210, 160, 90}, {247, 247, 247}, {100, 140, 235}, {30, 10, 130}});
        cv::resize(stops, bgr, {320, 1});
        bgr = bgr.colRange(32, 288); // From the first stop's centre to the last one's.
    }
    Palette palette{};
    for (int i = 0; i < 256; ++i)
        palette[i] = packed(bgr(i)[2], bgr(i)[1], bgr(i)[0]);
    return palette;
}

} // namespace

const Palette& paletteOf(ColourMap map) {
    static const std::array all{makePalette(ColourMap::Gray), makePalette(ColourMap::Viridis),
                                makePalette(ColourMap::Diverging)};
    return all.at(static_cast<std::size_t>(map));
}

Bitmap colourize(const Image& values, const Image& alpha, Range range, ColourMap map) {
    constexpr int length = 4096;
    const Shape& shape = values.shape();
    const Palette& palette = paletteOf(map);
    const auto pixels = std::make_shared<std::vector<std::uint32_t>>(shape.pixels());
    parallelFor(Pieces{shape.pixels(), length}, [&](Span span) {
        std::array<std::array<std::uint16_t, length>, 3> levels; // NOLINT(*-member-init): filled before it is read.
        std::uint32_t* out = pixels->data() + span.first;
        for (int c = 0; c < shape.channels; ++c)
            quantize(values.plane<float>(c) + span.first, span.count, range, 255, levels[c].data());
        if (shape.channels == 3)
            for (int i = 0; i < span.count; ++i)
                out[i] = packed(levels[0][i], levels[1][i], levels[2][i]);
        else
            std::transform(levels[0].begin(), levels[0].begin() + span.count, out,
                           [&](int level) { return palette[level]; });
        for (int c = 0; c < shape.channels; ++c)
            std::transform(out, out + span.count, values.plane<float>(c) + span.first, out,
                           [](std::uint32_t colour, float value) { return std::isnan(value) ? nanColour : colour; });
        if (alpha.isNull())
            return;
        quantize(alpha.plane<float>() + span.first, span.count, {0, 1}, 255, levels[0].data());
        std::transform(out, out + span.count, levels[0].begin(), out,
                       [](std::uint32_t colour, std::uint32_t opacity) { return (colour & 0xffffff) | opacity << 24; });
    });
    return {shape.width, shape.height, alpha.isNull(), pixels};
}

} // namespace normscope
