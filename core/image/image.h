#pragma once

#include <QString>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace normscope {

/// The most samples that one page may have, so that an int can index it.
inline constexpr std::int64_t maxSamples = std::int64_t{1} << 30;

struct Shape {
    int width = 0;
    int height = 0;
    int channels = 0;

    std::ptrdiff_t pixels() const { return std::ptrdiff_t{width} * height; }
    std::ptrdiff_t samples() const { return pixels() * channels; }
    /// The place of a pixel in reading order.
    int indexOf(int x, int y) const { return y * width + x; }
    Shape withChannels(int count) const { return {width, height, count}; }
    /// Such as "640 × 480".
    QString sizeText() const;
    bool operator==(const Shape&) const = default;
};

/// Throws an Error unless the dimensions make a page of 1 to `maxSamples` samples.
Shape checkedShape(std::int64_t width, std::int64_t height, std::int64_t channels);

/// F64 is only for fitted statistics.
enum class SampleType : std::uint8_t { U8, U16, F32, F64 };

std::size_t sizeOf(SampleType type);

/// Planar samples without padding. Copies share them.
/// A sample's value is its stored number times `scale()`, so rescaling costs no memory and no precision.
class Image {
public:
    Image() = default;
    /// The samples start out uninitialized.
    Image(Shape shape, SampleType type);

    bool isNull() const { return !samples_; }
    const Shape& shape() const { return shape_; }
    SampleType type() const { return type_; }
    double scale() const { return scale_; }
    std::size_t bytes() const { return static_cast<std::size_t>(shape_.samples()) * sizeOf(type_); }

    template <class T>
    T* plane(int channel = 0) const {
        return reinterpret_cast<T*>(samples_.get() + channel * shape_.pixels() * sizeOf(type_));
    }
    /// Some channels, sharing their samples.
    Image channels(int first, int count) const;
    Image channel(int index) const { return channels(index, 1); }
    Image scaledBy(double factor) const;
    double stored(int channel, int pixel) const;
    double value(int channel, int pixel) const { return stored(channel, pixel) * scale_; }

    /// Keeps the memory where it already fits, because fresh pages cost more than most kernels do.
    void reallocate(Shape shape, SampleType type);

    /// True for copies of one image, which is what cached stages are valid for.
    bool operator==(const Image&) const = default;

private:
    std::shared_ptr<std::byte> samples_;
    Shape shape_;
    SampleType type_ = SampleType::F32;
    double scale_ = 1;
};

} // namespace normscope
