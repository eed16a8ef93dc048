#include "core/io/raw_samples.h"

#include "core/image/error.h"
#include "core/image/mat.h"

#include <OpenImageIO/sysutil.h>
#include <QFloat16>

#include <cmath>
#include <cstring>

namespace normscope {
namespace {

using Convert = void (*)(const void*, std::ptrdiff_t, void*);

template <class From, class To = float>
void convert(const void* from, std::ptrdiff_t count, void* to) {
    const auto* first = static_cast<const From*>(from);
    std::transform(first, first + count, static_cast<To*>(to), [](From value) { return static_cast<To>(value); });
}

Convert converterOf(NumberType type) {
    static const std::vector<std::pair<NumberType, Convert>> all{{{'b', 1}, convert<std::uint8_t, std::uint8_t>},
                                                                 {{'u', 1}, convert<std::uint8_t, std::uint8_t>},
                                                                 {{'u', 2}, convert<std::uint16_t, std::uint16_t>},
                                                                 {{'u', 4}, convert<std::uint32_t>},
                                                                 {{'u', 8}, convert<std::uint64_t>},
                                                                 {{'i', 1}, convert<std::int8_t>},
                                                                 {{'i', 2}, convert<std::int16_t>},
                                                                 {{'i', 4}, convert<std::int32_t>},
                                                                 {{'i', 8}, convert<std::int64_t>},
                                                                 {{'f', 2}, convert<qfloat16>},
                                                                 {{'f', 4}, convert<float>},
                                                                 {{'f', 8}, convert<double>},
                                                                 {{'f', sizeof(long double)}, convert<long double>}};
    for (const auto& [known, converter] : all)
        if (known.kind == type.kind && known.size == type.size)
            return converter;
    return nullptr;
}

} // namespace

bool NumberType::isKnown() const {
    return converterOf(*this) != nullptr;
}

SampleType NumberType::kept() const {
    if (kind == 'i' || kind == 'f' || size > 2)
        return SampleType::F32;
    return size == 1 ? SampleType::U8 : SampleType::U16;
}

Encoding NumberType::encoding() const {
    if (kind == 'f')
        return {};
    const int bits = kind == 'b' ? 1 : 8 * size;
    return {bits, size > 2 ? 0 : std::exp2(kind == 'i' ? bits - 1 : bits) - 1, kind != 'i'};
}

std::size_t physicalMemory() {
    return OIIO::Sysutil::physical_memory();
}

void requireMemory(const Shape& shape, NumberType type) {
    const std::size_t needed = static_cast<std::size_t>(shape.samples()) * (type.size + 2 * sizeof(float));
    if (needed > physicalMemory())
        throw Error(QString("a page of %1 needs about %2 MB, more than the memory available")
                        .arg(shape.sizeText())
                        .arg(needed >> 20));
}

void convertSamples(const void* from, NumberType type, std::ptrdiff_t count, void* to) {
    converterOf(type)(from, count, to);
}

void deinterleave(const void* from, NumberType type, const Image& image, Span pixels) {
    const int channels = image.shape().channels;
    const int depth = depthOf(image.type());
    const cv::Mat planes(channels, static_cast<int>(image.shape().pixels()), depth, image.plane<std::byte>());
    parallelFor(Pieces{pixels.count, std::max(64, (1 << 18) / channels)}, [&](Span part) {
        cv::Mat block(part.count, channels, depth);
        convertSamples(static_cast<const std::byte*>(from) + std::ptrdiff_t{part.first} * channels * type.size, type,
                       std::ptrdiff_t{part.count} * channels, block.data);
        const cv::Mat out = planes.colRange(pixels.first + part.first, pixels.first + part.end());
        if (channels > 4)
            return cv::transpose(block, out);
        std::array<cv::Mat, 4> rows;
        for (int c = 0; c < channels; ++c)
            rows[c] = out.row(c);
        cv::split(block.reshape(channels, 1), rows.data());
    });
}

void forEachInterleaved(const Field& field, const std::function<void(Span, float*)>& use) {
    const std::ptrdiff_t width = field.shape.width;
    const std::ptrdiff_t channels = field.shape.channels;
    const Pieces bands{field.shape.height,
                       static_cast<int>(std::max<std::ptrdiff_t>(1, (1 << 20) / (width * channels)))};
    std::vector<float> samples(bands[0].count * width * channels);
    for (int band = 0; band < bands.count(); ++band) {
        const int start = field.shape.indexOf(0, bands[band].first);
        parallelFor(Pieces{bands[band].count * width, 8 * field.bestSpan()}, [&](Span part) {
            field.visit({start + part.first, part.count}, [&](Span pixels, Rows values) {
                float* out = samples.data() + (pixels.first - start) * channels;
                for (int c = 0; c < channels; ++c)
                    for (int i = 0; i < pixels.count; ++i)
                        out[i * channels + c] = values[c][i];
            });
        });
        use(bands[band], samples.data());
    }
}

} // namespace normscope
