#include "core/io/picture_reader.h"

#include "core/image/error.h"
#include "core/image/mat.h"
#include "core/io/corrections.h"
#include "core/io/tiff_survey.h"

namespace normscope {
namespace {

NumberType numberTypeOf(const OIIO::TypeDesc& type) {
    return {type.is_floating_point() ? 'f' : type.is_signed() ? 'i' : 'u', static_cast<int>(type.size())};
}

Resolution resolutionOf(const OIIO::ImageSpec& spec) {
    const std::string unit = spec.get_string_attribute("ResolutionUnit");
    const double factor = unit == "m" ? 0.01 : 1;
    return {spec.get_float_attribute("XResolution") * factor, spec.get_float_attribute("YResolution") * factor,
            unit == "in" || unit == "inch" ? "in"
            : unit == "cm" || unit == "m"  ? "cm"
                                           : ""};
}

/// Moves one channel out of a page's image into its alpha.
void separateAlpha(Page& page, int alpha) {
    const Image all = page.image;
    const int colours = all.shape().channels - 1;
    const auto plane = [&](int channel) { return all.plane<std::byte>(channel); };
    std::rotate(plane(alpha), plane(alpha + 1), plane(colours + 1));
    page.image = all.channels(0, colours);
    page.alpha = all.channel(colours).scaledBy(page.encoding.white > 0 ? 1 / page.encoding.white : 1);
}

class PictureReader : public Reader {
public:
    PictureReader(std::unique_ptr<QFile> file, QString format) : file_(std::move(file)), format_(std::move(format)) {
        if (format_ == "webp")
            webpExif_ = webpExifOf(*file_);
        const int passedOver = format_ == "tiff" ? findTiffPages() : findSubimages();
        const OIIO::ImageSpec& spec = decoder_->spec();
        const NumberType type = numberTypeOf(spec.format);
        if (spec.deep || spec.depth > 1 || !type.isKnown())
            throw Error("deep and volume images are not supported");
        info_.shape = pageShape();
        requireMemory(info_.shape, type);
        info_.pages = static_cast<int>(pages_.size());
        info_.encoding = type.encoding();
        info_.encoding.white = storedWhite(*decoder_, *file_, info_.encoding.white);
        info_.resolution = resolutionOf(spec);
        info_.embeddedRecipe = QString::fromStdString(spec.get_string_attribute(recipeKey));
        if (format_ == "tiff")
            readTiffDescription(QString::fromStdString(spec.get_string_attribute("ImageDescription")), info_);
        if (orientation() > 4)
            std::swap(info_.resolution.x, info_.resolution.y);
        if (format_ == "png" && isAnimatedPng(*file_))
            info_.notices << "only the first frame of an animated PNG is read";
        if (passedOver > 0)
            info_.notices << QString("previews and other pages unlike the first are passed over: %1").arg(passedOver);
    }

    const FileInfo& info() const override { return info_; }

    Page read(int index) override {
        // A decoder that has been stopped midway cannot be trusted to go on.
        if (std::exchange(mustReopen_, true) && format_ != "tiff")
            open(decoderHints());
        seek(pages_.at(index));
        if (pageShape() != info_.shape)
            throw Error(QString("page %1 differs from the first in its orientation or channels").arg(index + 1));
        const OIIO::ImageSpec spec = decoder_->spec();
        const int turn = orientation();
        if (format_ == "pnm" && spec.format == OIIO::TypeDesc::UINT16)
            return {deepPnmOf(*file_, info_.shape), {}, info_.encoding};
        const Image image = tiffPage_ && spec.tile_width > 0 && spec.format == OIIO::TypeDesc::DOUBLE
                                ? doubleTilesOf(file_->fileName(), pages_[index], spec)
                                : decode(spec);
        restoreStoredValues(image, spec, info_.encoding.white, numberTypeOf(spec.format).encoding().white);
        Page page{upright(image, turn), {}, info_.encoding};
        if (const int alpha = alphaChannelOf(spec); alpha >= 0)
            separateAlpha(page, alpha);
        mustReopen_ = index + 1 == info_.pages; // Nor can every decoder go back.
        return page;
    }

private:
    int orientation() const { return orientationOf(*decoder_, webpExif_); }

    Shape pageShape() const {
        const OIIO::ImageSpec& spec = decoder_->spec();
        Shape shape = checkedShape(spec.width, spec.height, spec.nchannels - (alphaChannelOf(spec) >= 0 ? 1 : 0));
        if (orientation() > 4)
            std::swap(shape.width, shape.height);
        return shape;
    }

    /// By plugin and not by name: `ImageInput::open` would take a `?` in the name for a query.
    void open(OIIO::ImageSpec hints) {
        decoder_ = OIIO::ImageInput::create(format_.toStdString());
        if (!decoder_)
            throw Error(QString::fromStdString(OIIO::geterror()));
        if (OIIO::Filesystem::IOProxy* proxy = tiffPage_.get())
            hints.attribute("oiio:ioproxy", OIIO::TypeDesc::PTR, static_cast<const void*>(&proxy));
        OIIO::ImageSpec spec;
        checkDecoder(*decoder_, decoder_->open(file_->fileName().toStdString(), spec, hints), *file_);
    }

    void seek(std::uint64_t page) {
        if (format_ != "tiff")
            return checkDecoder(*decoder_, decoder_->seek_subimage(static_cast<int>(page), 0), *file_);
        decoder_.reset();
        tiffPage_ = std::make_unique<TiffPageProxy>(file_->fileName(), page);
        open(decoderHints());
    }

    /// Both return how many pages they pass over, and leave the decoder at the first.
    int findTiffPages() {
        const TiffStack stack = surveyTiff(file_->fileName());
        pages_ = stack.directories;
        seek(pages_[0]);
        return stack.passedOver;
    }

    int findSubimages() {
        open(decoderHints());
        const Shape shape = pageShape();
        const OIIO::TypeDesc type = decoder_->spec().format;
        pages_ = {0};
        int count = 1;
        for (; decoder_->seek_subimage(count, 0); ++count) {
            throwIfCancelled();
            if (pageShape() == shape && decoder_->spec().format == type)
                pages_.push_back(count);
        }
        if (format_ == "gif") // The only sign that a later frame is cut short.
            checkDecoder(*decoder_, true, *file_);
        std::ignore = decoder_->geterror();
        if (count > 1 || format_ == "gif" || format_ == "webp") // These lose their place when a seek fails.
            open(decoderHints());
        return count - static_cast<int>(pages_.size());
    }

    Image decode(const OIIO::ImageSpec& spec) {
        const NumberType type = numberTypeOf(spec.format);
        const Image image({spec.width, spec.height, spec.nchannels}, type.kept());
        const int subimage = decoder_->current_subimage();
        if (format_ == "webp" && spec.nchannels == 4) {
            if (!webp_ && file_->seek(0))
                webp_ = std::make_unique<WebpFrames>(file_->readAll());
            deinterleave(webp_->frame(subimage), type, image, {0, spec.width * spec.height});
            return image;
        }
        // In bands where the format suits it, which halves the memory and notices damage or a cancel early.
        const Pieces bands{spec.height, format_ == "jpeg" || format_ == "png" ? 64 : spec.height};
        const Image buffer({spec.width, bands[0].count, spec.nchannels}, type.size == 1   ? SampleType::U8
                                                                         : type.size == 2 ? SampleType::U16
                                                                         : type.size == 4 ? SampleType::F32
                                                                                          : SampleType::F64);
        void* bytes = buffer.plane<std::byte>();
        for (int band = 0; band < bands.count(); ++band) {
            const Span rows = bands[band];
            checkDecoder(*decoder_,
                         bands.count() == 1
                             ? decoder_->read_image(subimage, 0, 0, spec.nchannels, spec.format, bytes)
                             : decoder_->read_scanlines(subimage, 0, spec.y + rows.first, spec.y + rows.end(), 0, 0,
                                                        spec.nchannels, spec.format, bytes),
                         *file_);
            deinterleave(bytes, type, image, {rows.first * spec.width, rows.count * spec.width});
        }
        return image;
    }

    std::unique_ptr<QFile> file_;
    QString format_;
    std::unique_ptr<TiffPageProxy> tiffPage_;
    std::unique_ptr<OIIO::ImageInput> decoder_;
    std::unique_ptr<WebpFrames> webp_;
    OIIO::ImageSpec webpExif_;
    std::vector<std::uint64_t> pages_; ///< Subimage numbers, or the offsets of a TIFF's directories.
    FileInfo info_;
    bool mustReopen_ = false;
};

} // namespace

std::unique_ptr<Reader> openPicture(std::unique_ptr<QFile> file, const QString& format) {
    return std::make_unique<PictureReader>(std::move(file), format);
}

} // namespace normscope
