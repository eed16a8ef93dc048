#include "core/engine/prepare.h"

#include "core/engine/gabor.h"
#include "core/image/error.h"
#include "core/image/mat.h"
#include "core/kernels/samples.h"

#include <opencv2/imgproc.hpp>

namespace normscope {
namespace {

/// Stores the sum, which is exact for integers, and leaves the division to the scale.
Image grayOf(const Image& image) {
    const int channels = image.shape().channels;
    if (channels == 1)
        return image;
    const Field sum{image.shape().withChannels(1), [&](Span pixels, Rows out) {
                        const Scratch values(pixels.count);
                        loadSamples(image, 0, pixels, 0, 1, out[0]);
                        for (int c = 1; c < channels; ++c) {
                            loadSamples(image, c, pixels, 0, 1, values.row());
                            std::transform(out[0], out[0] + pixels.count, values.row(), out[0], std::plus<>());
                        }
                    }};
    return evaluate(sum).scaledBy(image.scale() / channels);
}

Image resized(const Image& image, const Shape& target) {
    if (image.isNull() || image.shape().withChannels(target.channels) == target)
        return image;
    const Image out(target.withChannels(image.shape().channels), SampleType::F32);
    const cv::Size size(target.width, target.height);
    parallelFor(image.shape().channels, [&](int c) {
        cv::Mat plane;
        matOf(image, c).convertTo(plane, CV_32F);
        // One axis may shrink while the other grows, and each has its own rule.
        cv::resize(plane, plane, {std::min(plane.cols, size.width), std::min(plane.rows, size.height)}, 0, 0,
                   cv::INTER_AREA);
        cv::resize(plane, matOf(out, c), size, 0, 0, cv::INTER_LINEAR);
    });
    return out.scaledBy(image.scale());
}

} // namespace

QString inputScaleOf(const Encoding& encoding, const Recipe& recipe) {
    if (!recipe.values().is("input-scale", "auto"))
        return recipe.values().word("input-scale");
    const bool deepPicture = !encoding.tensor && encoding.bits > 8 && encoding.bits <= 16;
    return deepPicture && recipe.method().deepPicturesAsBytes ? "byte" : "native";
}

Shape preparedShape(Shape shape, const Values& values) {
    if (!values.isWord("resize")) {
        shape.width = static_cast<int>(values.numbers("resize")[0]);
        shape.height = static_cast<int>(values.numbers("resize")[1]);
    }
    return checkedShape(shape.width, shape.height,
                        values.is("features", "gabor") ? gaborChannels
                        : values.flag("gray")          ? 1
                                                       : shape.channels);
}

Page reshaped(const Page& page, const Values& values) {
    const Shape target = preparedShape(page.image.shape(), values);
    const bool features = values.is("features", "gabor");
    Page out{resized(features || values.flag("gray") ? grayOf(page.image) : page.image, target),
             resized(page.alpha, target), page.encoding};
    if (features) {
        out.image = gaborResponses(out.image);
        out.encoding.isUnsigned = false; // The values are no longer levels of a picture.
    }
    return out;
}

Page rescaled(Page page, const Recipe& recipe) {
    const QString scale = inputScaleOf(page.encoding, recipe);
    if (scale == "native")
        return page;
    const double white =
        recipe.values().isWord("input-max") ? page.encoding.white : recipe.values().number("input-max");
    if (white == 0)
        throw Error(QString("%1-bit integers have no natural full scale; give --input-max").arg(page.encoding.bits));
    page.encoding.white = scale == "unit" ? 1 : 255;
    page.image = page.image.scaledBy(page.encoding.white / white);
    return page;
}

Result runMethod(const Page& prepared, const Recipe& recipe, std::any& memo) {
    if (recipe.needsFit())
        throw Error(recipe.method().name + " has not been fitted on a set of images");
    return recipe.method().run(
        {prepared, recipe.values(), recipe.statistics() ? recipe.statistics()->table() : Image(), memo});
}

} // namespace normscope
