#include "core/kernels/samples.h"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/samples.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {

void loadSamples(const Image& image, int channel, Span pixels, double level, double factor, float* out) {
    // The level is subtracted as a float, and what that rounds off comes back as a constant.
    const auto rounded = static_cast<float>(level);
    const auto remainder = static_cast<float>((rounded - level) * factor);
    const auto gain = static_cast<float>(factor);
    withSamples(image, channel, pixels.first, [=](const auto* samples) HWY_ATTR {
        forEachVector(pixels.count, [=](auto d, int i) HWY_ATTR {
            const auto centred = hn::Sub(loadFloats(d, samples + i), hn::Set(d, rounded));
            hn::StoreU(hn::MulAdd(centred, hn::Set(d, gain), hn::Set(d, remainder)), d, out + i);
        });
    });
}

/// Streams whole cache lines only: a partly streamed line costs more than a plain store.
void streamFloats(const float* from, int count, float* to) {
    constexpr int line = 16;
    const Floats d;
    const int misplaced = static_cast<int>(reinterpret_cast<std::uintptr_t>(to) / sizeof(float) % line);
    const int head = std::min(count, (line - misplaced) % line);
    const int tail = count - (count - head) % line;
    std::copy(from, from + head, to);
    for (int i = head; i < tail; i += static_cast<int>(hn::Lanes(d)))
        hn::Stream(hn::LoadU(d, from + i), d, to + i);
    std::copy(from + tail, from + count, to + tail);
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace normscope {

HWY_EXPORT(loadSamples);
HWY_EXPORT(streamFloats);

void loadSamples(const Image& image, int channel, Span pixels, double level, double factor, float* out) {
    HWY_DYNAMIC_DISPATCH(loadSamples)(image, channel, pixels, level, factor, out);
}

void storeSamples(const float* values, const Image& image, int channel, Span pixels) {
    float* place = image.plane<float>(channel) + pixels.first;
    if (fitsInCache(image))
        std::copy_n(values, pixels.count, place);
    else
        HWY_DYNAMIC_DISPATCH(streamFloats)(values, pixels.count, place);
}

void finishStoring() {
    hwy::FlushStream();
}

Field valuesOf(const Image& image) {
    return {image.shape(), [image](Span pixels, Rows out) {
                for (int c = 0; c < image.shape().channels; ++c) {
                    if (image.type() == SampleType::F64)
                        std::copy_n(image.plane<double>(c) + pixels.first, pixels.count, out[c]);
                    else
                        loadSamples(image, c, pixels, 0, image.scale(), out[c]);
                }
            }};
}

void evaluate(const Field& field, Image& out) {
    out.reallocate(field.shape, SampleType::F32);
    // One long run for each core. With short ones, the cores spend their time passing cache lines to each other.
    if (fitsInCache(out))
        return parallelFor(oneForEachCore(field.shape.pixels()), [&](Span job) {
            forEachPiece(job, 2048, [&](Span pixels) {
                field.read(pixels, {out.plane<float>() + pixels.first, field.shape.pixels()});
            });
        });
    parallelFor(field.jobs(), [&](Span job) {
        field.visit(job, [&](Span pixels, Rows values) {
            for (int c = 0; c < field.shape.channels; ++c)
                storeSamples(values[c], out, c, pixels);
        });
        finishStoring();
    });
}

Image evaluate(const Field& field) {
    Image out;
    evaluate(field, out);
    return out;
}

} // namespace normscope
#endif
