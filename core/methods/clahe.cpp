#include "core/image/mat.h"
#include "core/kernels/samples.h"
#include "core/kernels/tones.h"
#include "core/methods/method.h"

#include <opencv2/imgproc.hpp>

#include <cmath>

namespace normscope {
namespace {

/// An image as the integers that OpenCV equalizes.
struct Levels {
    Image source;
    Range range; ///< The values of level 0 and of the top level.
    int top = 255;
    std::vector<cv::Mat> planes; ///< Lab for three channels.
    Image equalized;             ///< Reused between runs.

    bool isColour() const { return planes.size() == 3; }
    int depth() const { return top == 255 ? CV_8U : CV_16U; }
};

Range rangeOf(const Page& page) {
    if (page.encoding.bits > 0 && page.encoding.bits <= 16 && page.encoding.isUnsigned)
        return {0, page.encoding.white};
    const Field values = valuesOf(page.image);
    Extent extent;
    values.visit({0, static_cast<int>(values.shape.pixels())}, [&](Span pixels, Rows rows) {
        for (int c = 0; c < values.shape.channels; ++c)
            extent.add(extentOf(rows[c], pixels.count));
    });
    return extent.isEmpty() ? Range{} : Range{extent.least, extent.greatest};
}

/// Converts between RGB levels and Lab, in place. OpenCV has no 16-bit Lab, so that goes through floats.
void convertColour(std::vector<cv::Mat>& planes, int top, bool toLab) {
    cv::Mat pixels;
    if (top > 255 && !toLab)
        planes[0].convertTo(planes[0], CV_32F, 100.0 / top);
    cv::merge(planes, pixels);
    if (top > 255 && toLab)
        pixels.convertTo(pixels, CV_32F, 1.0 / top);
    cv::cvtColor(pixels, pixels, toLab ? cv::COLOR_RGB2Lab : cv::COLOR_Lab2RGB);
    if (top > 255 && !toLab)
        pixels.convertTo(pixels, CV_16U, top);
    planes.clear();
    cv::split(pixels, planes);
    if (top > 255 && toLab)
        planes[0].convertTo(planes[0], CV_16U, top / 100.0);
}

Pieces bandsOf(const Shape& shape) {
    return {shape.height, std::max(1, 16384 / shape.width)};
}

cv::Mat quantized(const Levels& levels, int channel, Span pixels) {
    const Scratch values(pixels.count);
    cv::Mat row(1, pixels.count, CV_16U);
    loadSamples(levels.source, channel, pixels, 0, levels.source.scale(), values.row());
    quantize(values.row(), pixels.count, levels.range, levels.top, row.ptr<std::uint16_t>());
    row.convertTo(row, levels.depth());
    return row;
}

Levels levelsOf(const Page& page) {
    const Encoding& encoding = page.encoding;
    Levels levels{page.image, rangeOf(page), encoding.bits == 8 && encoding.isUnsigned ? 255 : 65535};
    const Shape& shape = page.image.shape();
    for (int c = 0; c < shape.channels; ++c) // Deep Lab keeps a and b as floats.
        levels.planes.emplace_back(shape.height, shape.width,
                                   shape.channels == 3 && c > 0 && levels.top > 255 ? CV_32F : levels.depth());
    const bool asStored =
        page.image.type() == SampleType::U8 && levels.top == 255 && page.image.scale() * 255 == levels.range.high;
    parallelFor(bandsOf(shape), [&](Span band) {
        const cv::Range rows(band.first, band.end());
        std::vector<cv::Mat> planes(shape.channels);
        const Span pixels{shape.indexOf(0, band.first), band.count * shape.width};
        for (int c = 0; c < shape.channels; ++c)
            planes[c] =
                asStored ? matOf(page.image, c).rowRange(rows) : quantized(levels, c, pixels).reshape(1, band.count);
        if (levels.isColour())
            convertColour(planes, levels.top, true);
        for (int c = 0; c < shape.channels; ++c)
            planes[c].copyTo(levels.planes[c].rowRange(rows));
    });
    return levels;
}

void equalize(Levels& levels, const Values& values) {
    const Shape& shape = levels.source.shape();
    const cv::Ptr<cv::CLAHE> clahe =
        cv::createCLAHE(values.number("clip-limit"), {values.integer("tiles"), values.integer("tiles")});
    levels.equalized.reallocate(shape, levels.top == 255 ? SampleType::U8 : SampleType::U16);
    const std::vector<cv::Mat> out = matsOf(levels.equalized);
    for (int c = 0; c < (levels.isColour() ? 1 : shape.channels); ++c)
        clahe->apply(levels.planes[c], out[c]);
    if (!levels.isColour())
        return;
    parallelFor(bandsOf(shape), [&](Span band) {
        const cv::Range rows(band.first, band.end());
        std::vector planes{out[0].rowRange(rows), levels.planes[1].rowRange(rows), levels.planes[2].rowRange(rows)};
        convertColour(planes, levels.top, false);
        for (int c = 0; c < 3; ++c)
            planes[c].copyTo(out[c].rowRange(rows));
    });
}

struct Memo {
    Levels levels;
    Numbers settings;
};

Result run(const Task& task) {
    auto& [levels, settings] = memoAs<Memo>(task.memo);
    const Image image = task.page.image;
    const Numbers wanted{task.values.number("clip-limit"), task.values.number("tiles")};
    if (levels.source != image || settings != wanted) {
        settings.clear();
        if (levels.source != image)
            levels = levelsOf(task.page);
        equalize(levels, task.values);
        settings = wanted;
    }

    const Range range = levels.range;
    const double step = (range.high - range.low) / levels.top;
    const Field input = valuesOf(image);
    const Field output{image.shape(), [=, equalized = levels.equalized](Span pixels, Rows out) {
                           for (int c = 0; c < image.shape().channels; ++c) {
                               float* row = out[c];
                               loadSamples(equalized, c, pixels, 0, step, row);
                               if (image.type() == SampleType::F32) // Non-finite values pass through.
                                   std::transform(row, row + pixels.count, image.plane<float>(c) + pixels.first, row,
                                                  [low = static_cast<float>(range.low)](float y, float x) {
                                                      return std::isfinite(x) ? y + low : x;
                                                  });
                           }
                       }};
    const int tiles = task.values.integer("tiles");
    const auto explain = [=, colour = levels.isColour()](QPoint at, int channel) {
        const int pixel = image.shape().indexOf(at.x(), at.y());
        const QSize tile((image.shape().width + tiles - 1) / tiles, (image.shape().height + tiles - 1) / tiles);
        const double x = image.value(channel, pixel);
        const double y = output.at(pixel)[channel];
        return Explanation{
            {{"x", "", x},
             {"change", colour ? "from the tiles' lightness histograms" : "from the tiles' histograms", y - x},
             {"y", withNumbers("%1 + %2", {x, y - x}), y}},
            {QPoint(at.x() / tile.width() * tile.width(), at.y() / tile.height() * tile.height()), tile},
            colour ? Span{0, 3} : Span{channel, 1}};
    };
    return {output, {difference(output, input)}, explain};
}

} // namespace

Method claheMethod() {
    return {.name = "clahe",
            .title = "CLAHE",
            .summary = "Contrast-limited adaptive histogram equalization",
            .parameters = {{.key = "clip-limit",
                            .kind = Kind::Real,
                            .initial = 2.0,
                            .help = "The tallest histogram bin, as a multiple of the mean; 0 is no limit",
                            .most = 65536,
                            .slider = Slider{0.1, 100, true}},
                           {.key = "tiles",
                            .kind = Kind::Integer,
                            .initial = 8.0,
                            .help = "Tiles along each side",
                            .least = 1,
                            .most = 64,
                            .slider = Slider{1, 32}}},
            .stages = {{"change", "Change y − x"}},
            .formula = [](const Values&) { return "y = CDF<sub>tile</sub>(x), bins clipped"; },
            .run = run};
}

} // namespace normscope
