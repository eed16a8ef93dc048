#include "core/engine/file_export.h"

#include "core/engine/prepare.h"
#include "core/engine/range_search.h"
#include "core/image/error.h"
#include "core/io/files.h"
#include "core/io/number_writers.h"
#include "core/io/picture_writers.h"
#include "core/kernels/samples.h"

namespace normscope {
namespace {

template <int Channels>
void interleaveLevels(const std::uint16_t* levels, std::ptrdiff_t count, int bits, std::uint8_t* out) {
    for (std::ptrdiff_t i = 0; bits == 8 && i < count; ++i)
        for (int c = 0; c < Channels; ++c)
            out[i * Channels + c] = levels[c * count + i];
    for (std::ptrdiff_t i = 0; bits == 16 && i < count; ++i)
        for (int c = 0; c < Channels; ++c) {
            out[2 * (i * Channels + c)] = levels[c * count + i] >> 8;
            out[2 * (i * Channels + c) + 1] = levels[c * count + i];
        }
}

Picture pictureOf(const Field& field, Range range, const Image& alpha, int bits) {
    const Shape shape = field.shape.withChannels(field.shape.channels + (alpha.isNull() ? 0 : 1));
    return {shape, bits, [=](Span rows, std::uint8_t* out) {
                const int top = (1 << bits) - 1;
                std::vector<std::uint16_t> levels(std::size_t{1} * field.bestSpan() * shape.channels);
                field.visit({shape.indexOf(0, rows.first), rows.count * shape.width}, [&](Span pixels, Rows values) {
                    const auto plane = [&](std::ptrdiff_t c) { return levels.data() + c * pixels.count; };
                    for (int c = 0; c < field.shape.channels; ++c)
                        quantize(values[c], pixels.count, range, top, plane(c));
                    if (!alpha.isNull()) {
                        loadSamples(alpha, 0, pixels, 0, alpha.scale(), values[0]);
                        quantize(values[0], pixels.count, {0, 1}, top, plane(field.shape.channels));
                    }
                    constexpr std::array interleavers{interleaveLevels<1>, interleaveLevels<2>, interleaveLevels<3>,
                                                      interleaveLevels<4>};
                    interleavers.at(shape.channels - 1)(levels.data(), pixels.count, bits, out);
                    out += std::ptrdiff_t{pixels.count} * shape.channels * bits / 8;
                });
            }};
}

/// One file's results, a page at a time.
class Results {
public:
    Results(Reader& reader, const Recipe& recipe, std::any& memo) : reader_(reader), recipe_(recipe), memo_(memo) {}

    const Field& field(int page) {
        if (page != page_) {
            output_ = {};
            prepared_ = prepare(reader_.read(page), recipe_);
            output_ = runMethod(prepared_, recipe_, memo_).output;
            page_ = page;
        }
        return output_;
    }
    const Image& alpha() const { return prepared_.alpha; }

private:
    Reader& reader_;
    const Recipe& recipe_;
    std::any& memo_;
    int page_ = -1;
    Page prepared_;
    Field output_;
};

/// Whether to write a file. Throws an Error if it must not be, and that is a failure.
bool shouldWrite(const Batch& batch, const QString& path) {
    if (!isTaken(path))
        return true;
    if (batch.inputs.contains(identityOf(path)))
        throw Error(QString("%1 is an input, and an input is never replaced").arg(path));
    if (batch.existing == Existing::Refuse)
        throw Error(QString("%1 exists; use --overwrite to replace it, or --skip-existing to keep it").arg(path));
    return batch.existing == Existing::Overwrite;
}

} // namespace

void exportFile(const Batch& batch, const Job& job, Reader& reader, const QString& embedded, std::any& memo) {
    const Format& format = *batch.format;
    FileInfo info = reader.info();
    const QStringList files = filesOf(job.output, format, info.pages);
    std::vector<int> wanted;
    for (int index = 0; index < files.size(); ++index)
        if (shouldWrite(batch, files[index]))
            wanted.push_back(index);
    if (wanted.empty())
        return;

    Results results(reader, batch.recipe, memo);
    const PageFields fields = [&](int page) { return results.field(page); };
    const Shape shape = fields(0).shape;
    format.requireRoomFor(shape);
    if (!format.isPicture()) {
        info.resolution.x *= static_cast<double>(shape.width) / info.shape.width;
        info.resolution.y *= static_cast<double>(shape.height) / info.shape.height;
        info.shape = shape;
        info.embeddedRecipe = embedded;
        return writeWhole(
            job.output, [&](QFileDevice& file) { (format.name == "npy" ? writeNpy : writeTiff)(file, info, fields); });
    }
    const Range range = RangeSearch(batch.recipe.values().at("range"), info.pages).finish(fields);
    for (const int page : wanted) {
        const Field field = fields(page);
        writeWhole(files[page], format.name == "jpeg"
                                    ? encodeJpeg(pictureOf(field, range, {}, format.bits))
                                    : encodePng(pictureOf(field, range, results.alpha(), format.bits), embedded));
    }
}

} // namespace normscope
