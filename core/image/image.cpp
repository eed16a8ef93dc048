#include "core/image/image.h"

#include "core/image/error.h"

#include <array>
#include <new>

namespace normscope {
namespace {
constexpr std::align_val_t cacheLine{64};
}

QString Shape::sizeText() const {
    return QString("%1 × %2").arg(width).arg(height);
}

Shape checkedShape(std::int64_t width, std::int64_t height, std::int64_t channels) {
    if (width < 1 || height < 1 || channels < 1)
        throw Error("the image is empty");
    if (width > maxSamples / height / channels)
        throw Error(
            QString("%1 × %2 × %3 samples is over the limit of 2³⁰ a page").arg(width).arg(height).arg(channels));
    return {static_cast<int>(width), static_cast<int>(height), static_cast<int>(channels)};
}

std::size_t sizeOf(SampleType type) {
    constexpr std::array<std::size_t, 4> sizes{1, 2, 4, 8};
    return sizes[static_cast<std::size_t>(type)];
}

Image::Image(Shape shape, SampleType type) : shape_(shape), type_(type) {
    samples_.reset(static_cast<std::byte*>(::operator new(bytes(), cacheLine)),
                   [](std::byte* memory) { ::operator delete(memory, cacheLine); });
}

Image Image::channels(int first, int count) const {
    Image view = *this;
    view.samples_ = {samples_, plane<std::byte>(first)};
    view.shape_.channels = count;
    return view;
}

Image Image::scaledBy(double factor) const {
    Image view = *this;
    view.scale_ *= factor;
    return view;
}

double Image::stored(int channel, int pixel) const {
    switch (type_) {
    case SampleType::U8:
        return plane<std::uint8_t>(channel)[pixel];
    case SampleType::U16:
        return plane<std::uint16_t>(channel)[pixel];
    case SampleType::F32:
        return plane<float>(channel)[pixel];
    case SampleType::F64:
        break;
    }
    return plane<double>(channel)[pixel];
}

void Image::reallocate(Shape shape, SampleType type) {
    if (!isNull() && shape == shape_ && type == type_)
        return;
    *this = {};
    *this = {shape, type};
}

} // namespace normscope
