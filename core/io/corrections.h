#pragma once

#include "core/io/raw_samples.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <QFile>

struct WebPAnimDecoder;

// Where OpenImageIO does not give a file's stored values, or does not say that it failed.
namespace normscope {

/// Hints that keep colours from being multiplied by alpha.
OIIO::ImageSpec decoderHints();

/// The index of the alpha channel, or −1.
int alphaChannelOf(const OIIO::ImageSpec& spec);

/// Throws an Error if the decoder has reported one, even from a call that returned true.
void checkDecoder(const OIIO::ImageInput& decoder, bool succeeded, QFile& file);

/// The stored value of full scale. The decoder stretches 12-bit and similar data over its whole type.
double storedWhite(const OIIO::ImageInput& decoder, QFile& file, double typeWhite);

/// Undoes that stretch, and inverts the min-is-white TIFFs that the decoder leaves alone.
void restoreStoredValues(const Image& image, const OIIO::ImageSpec& spec, double white, double typeWhite);

/// The samples of a PGM or PPM of more than 8 bits. The decoder's stretch overflows above 32768.
Image deepPnmOf(QFile& file, const Shape& shape);

/// A tiled TIFF page of doubles, which the decoder reads as zeros.
Image doubleTilesOf(const QString& path, std::uint64_t directory, const OIIO::ImageSpec& spec);

/// The decoder does not tell.
bool isAnimatedPng(QFile& file);

/// The decoder expects a prefix that the format does not have.
OIIO::ImageSpec webpExifOf(QFile& file);
/// The EXIF orientation that is still to be applied.
int orientationOf(const OIIO::ImageInput& decoder, const OIIO::ImageSpec& webpExif);
/// `ImageBufAlgo::reorient` swaps orientations 5 and 7.
Image upright(const Image& image, int orientation);

/// A TIFF that seems to start at one of its pages. The decoder finds a page by walking from the first,
/// which makes reading a stack quadratic.
class TiffPageProxy : public OIIO::Filesystem::IOFile {
public:
    TiffPageProxy(const QString& path, std::uint64_t directory);
    std::size_t read(void* buffer, std::size_t size) override;

private:
    QByteArray header_;
};

/// The RGBA frames of a WebP file, from libwebp, because the decoder multiplies them by alpha whatever it is told.
class WebpFrames {
public:
    explicit WebpFrames(QByteArray file);
    /// Valid until the next call.
    const std::uint8_t* frame(int index);

private:
    QByteArray file_;
    std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder_;
    int next_ = 0;
};

} // namespace normscope
