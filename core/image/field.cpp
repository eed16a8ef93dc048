#include "core/image/field.h"

#include "core/image/error.h"

namespace normscope {

Pieces Field::jobs() const {
    const std::ptrdiff_t spans = std::clamp<std::ptrdiff_t>(shape.pixels() / bestSpan() / 16, 1, 512);
    return {shape.pixels(), static_cast<int>(spans) * bestSpan()};
}

std::vector<float> Field::at(int pixel) const {
    std::vector<float> values(shape.channels);
    read({pixel, 1}, {values.data(), 1});
    return values;
}

void Field::visit(Span pixels, const std::function<void(Span, Rows)>& use, int longest) const {
    const int length = std::min({bestSpan(), longest, pixels.count});
    const Scratch values(length, shape.channels);
    forEachPiece(pixels, length, [&](Span span) {
        read(span, values);
        use(span, values);
    });
}

void forEachRow(const Shape& shape, Span pixels, Rows out, const std::function<void(int, int, int, Rows)>& use) {
    for (int pixel = pixels.first; pixel < pixels.end();) {
        const int x = pixel % shape.width;
        const int count = std::min(shape.width - x, pixels.end() - pixel);
        use(x, pixel / shape.width, count, out.advanced(pixel - pixels.first));
        pixel += count;
    }
}

Field channelOf(const Field& field, int channel) {
    return {field.shape.withChannels(1), [field, channel](Span pixels, Rows out) {
                if (field.readChannels)
                    return field.readChannels(pixels, {channel, 1}, out);
                const Scratch all(pixels.count, field.shape.channels);
                field.read(pixels, all);
                std::copy_n(all.row(channel), pixels.count, out[0]);
            }};
}

Field difference(const Field& a, const Field& b) {
    const Shape shape = a.shape.withChannels(std::max(a.shape.channels, b.shape.channels));
    for (const Shape& operand : {a.shape, b.shape})
        if (operand != shape && operand != shape.withChannels(1))
            throw Error(QString("%1 × %2 and %3 × %4 differ in shape, so they cannot be subtracted")
                            .arg(a.shape.sizeText())
                            .arg(a.shape.channels)
                            .arg(b.shape.sizeText())
                            .arg(b.shape.channels));
    return {shape, [a, b, shape](Span pixels, Rows out) {
                const Scratch left(pixels.count, a.shape.channels);
                const Scratch right(pixels.count, b.shape.channels);
                a.read(pixels, left);
                b.read(pixels, right);
                for (int c = 0; c < shape.channels; ++c) {
                    const float* minuend = left.row(c % a.shape.channels);
                    std::transform(minuend, minuend + pixels.count, right.row(c % b.shape.channels), out[c],
                                   std::minus<>());
                }
            }};
}

} // namespace normscope
