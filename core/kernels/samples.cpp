#include "core/kernels/samples.h"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/samples.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

void loadSamples(const Image& image, int channel, Span pixels, double level, double factor, Row out) {
    // The level is subtracted as a float, and what that rounds off comes back as a constant.
    const auto rounded = static_cast<float>(level);
    const auto remainder = static_cast<float>((rounded - level) * factor);
    const auto gain = static_cast<float>(factor);
    withSamples(image, channel, pixels.first, [=](const auto* samples) HWY_ATTR {
        forEachVector(pixels.count, [=](auto d, int i) HWY_ATTR {
            const auto centred = hn::Sub(loadFloats(d, samples + i), hn::Set(d, rounded));
            storeTo(out, i, d, hn::MulAdd(centred, hn::Set(d, gain), hn::Set(d, remainder)));
        });
    });
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace normscope {

HWY_EXPORT(loadSamples);

void loadSamples(const Image& image, int channel, Span pixels, double level, double factor, Row out) {
    HWY_DYNAMIC_DISPATCH(loadSamples)(image, channel, pixels, level, factor, out);
}

void finishStreaming() {
    hwy::FlushStream();
}

Field valuesOf(const Image& image) {
    return {image.shape(), [image](Span pixels, Rows out) {
                for (int c = 0; c < image.shape().channels; ++c) {
                    if (image.type() == SampleType::F64)
                        std::copy_n(image.plane<double>(c) + pixels.first, pixels.count, out[c]);
                    else
                        loadSamples(image, c, pixels, 0, image.scale(), out.row(c));
                }
            }};
}

void evaluate(const Field& field, Image& out) {
    out.reallocate(field.shape, SampleType::F32);
    const Rows planes(out.plane<float>(), field.shape.pixels(), !fitsInCache(out));
    const int pixels = static_cast<int>(field.shape.pixels());
    // Cores that split many small planes would share a cache line at each cut.
    if (field.readChannels && field.shape.channels > pixels / 128 && field.shape.channels >= 32)
        return parallelFor(oneForEachCore(field.shape.channels), [&](Span channels) {
            field.readChannels({0, pixels}, channels, planes.from(channels.first));
            finishStreaming();
        });
    // Within the caches, one long run for each core: with short ones, they keep passing cache lines to each other.
    parallelFor(planes.streamed ? field.jobs() : oneForEachCore(pixels), [&](Span job) {
        forEachPiece(job, 16 * field.bestSpan(), [&](Span part) { field.read(part, planes.advanced(part.first)); });
        finishStreaming();
    });
}

Image evaluate(const Field& field) {
    Image out;
    evaluate(field, out);
    return out;
}

} // namespace normscope
#endif
