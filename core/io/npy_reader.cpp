#include "core/io/npy_reader.h"

#include "core/image/error.h"
#include "core/io/npy_header.h"

#include <cstring>
#include <limits>

namespace normscope {
namespace {

constexpr int fewChannels = 4;

QString guessLayout(const NpyHeader& header) {
    const std::size_t rank = header.shape.size();
    if (rank == 2)
        return "hw";
    const QString batch = rank == 4 ? "n" : "";
    const std::int64_t first = header.shape[rank - 3];
    const std::int64_t middle = header.shape[rank - 2];
    const std::int64_t last = header.shape[rank - 1];
    if ((first <= fewChannels) != (last <= fewChannels))
        return batch + (first <= fewChannels ? "chw" : "hwc");
    if ((first == middle) != (middle == last))
        return batch + (middle == last ? "chw" : "hwc");
    throw Error(QString("the axes of %1 are ambiguous; choose %2 (--layout)")
                    .arg(header.shapeText(), rank == 4 ? "nhwc or nchw" : "hwc, chw or nhw"));
}

void readExactly(QIODevice& device, qint64 offset, void* to, qint64 size) {
    if (!device.seek(offset) || device.read(static_cast<char*>(to), size) != size)
        throw Error("the file is truncated");
}

class NpyReader : public Reader {
public:
    NpyReader(std::unique_ptr<QIODevice> device, const QString& layout)
        : device_(std::move(device)), header_(readNpyHeader(*device_)) {
        const auto rank = static_cast<qsizetype>(header_.shape.size());
        if (rank < 2 || rank > 4)
            throw Error(QString("an image needs 2 to 4 axes, and the array has %1").arg(rank));
        info_.layout = layout.isEmpty() ? guessLayout(header_) : layout;
        if (info_.layout.size() != rank)
            throw Error(QString("--layout %1 does not fit an array of %2").arg(layout, header_.shapeText()));
        info_.shape = checkedShape(lengthOf('w'), lengthOf('h'), lengthOf('c'));
        requireMemory(info_.shape, header_.type);
        if (lengthOf('n') > std::numeric_limits<int>::max())
            throw Error("the array has too many pages");
        info_.pages = static_cast<int>(lengthOf('n'));
        info_.encoding = header_.type.encoding();
        info_.encoding.tensor = true;
        // Small maps, such as 256 × 4 × 4, pass for a narrow picture.
        const bool doubtful =
            rank > 2 && header_.shape[rank - 2] == info_.shape.channels && info_.shape.width != info_.shape.height;
        if (layout.isEmpty() && (info_.shape.channels > fewChannels || doubtful))
            info_.notices << QString("%1 is taken as %2, with %3 channels; --layout changes that")
                                 .arg(header_.shapeText(), info_.layout)
                                 .arg(info_.shape.channels);
    }

    const FileInfo& info() const override { return info_; }

    Page read(int page) override {
        const Shape& shape = info_.shape;
        const Image image(shape, header_.type.kept());
        const bool planar = header_.fortranOrder || !info_.layout.endsWith('c');
        const int unit = planar ? 1 : shape.channels;
        const Pieces blocks{shape.samples() / unit, std::max(1, (1 << 20) / unit)};
        std::vector<char> bytes;
        for (int index = 0; index < blocks.count(); ++index) {
            throwIfCancelled();
            const Span block = blocks[index];
            bytes.resize(std::size_t{1} * block.count * unit * header_.type.size);
            if (header_.fortranOrder)
                gatherFortran(page, block, bytes.data());
            else
                readExactly(*device_, offsetOf(page * shape.samples() + qint64{block.first} * unit), bytes.data(),
                            std::ssize(bytes));
            for (auto sample = bytes.begin(); header_.swapped && sample != bytes.end(); sample += header_.type.size)
                std::reverse(sample, sample + header_.type.size);
            if (planar)
                convertSamples(bytes.data(), header_.type, block.count,
                               image.plane<std::byte>() + block.first * sizeOf(image.type()));
            else
                deinterleave(bytes.data(), header_.type, image, block);
        }
        return {image, {}, info_.encoding};
    }

private:
    std::int64_t lengthOf(char axis) const {
        const qsizetype index = info_.layout.indexOf(axis);
        return index < 0 ? 1 : header_.shape[index];
    }

    qint64 offsetOf(qint64 sample) const { return header_.dataOffset + sample * header_.type.size; }

    std::int64_t fortranStrideOf(char axis) const {
        std::int64_t stride = header_.type.size;
        for (qsizetype index = 0; index < info_.layout.indexOf(axis); ++index)
            stride *= header_.shape[index];
        return stride;
    }

    /// Fortran order scatters each page over the whole file, so that is read once and kept.
    void gatherFortran(int page, Span samples, char* to) {
        if (whole_.empty()) {
            std::vector<char> all(offsetOf(info_.pages * info_.shape.samples()) - offsetOf(0));
            readExactly(*device_, offsetOf(0), all.data(), std::ssize(all));
            whole_ = std::move(all);
        }
        const auto [width, height, channels] = info_.shape;
        const std::array strides{fortranStrideOf('w'), fortranStrideOf('h'), fortranStrideOf('c')};
        const char* first = whole_.data() + page * fortranStrideOf('n');
        for (int i = samples.first; i < samples.end(); ++i, to += header_.type.size)
            std::memcpy(
                to, first + i % width * strides[0] + i / width % height * strides[1] + i / width / height * strides[2],
                header_.type.size);
    }

    std::unique_ptr<QIODevice> device_;
    NpyHeader header_;
    FileInfo info_;
    std::vector<char> whole_;
};

} // namespace

std::unique_ptr<Reader> openNpy(std::unique_ptr<QIODevice> device, const QString& layout) {
    return std::make_unique<NpyReader>(std::move(device), layout);
}

Image readNpyTable(QIODevice& device) {
    const NpyHeader header = readNpyHeader(device);
    if (header.type.kind != 'f' || (header.type.size != 4 && header.type.size != 8) || header.swapped ||
        header.fortranOrder || header.shape.size() != 3)
        throw Error("it is not a table of statistics");
    Image table(checkedShape(header.shape[2], header.shape[1], header.shape[0]),
                header.type.size == 4 ? SampleType::F32 : SampleType::F64);
    readExactly(device, header.dataOffset, table.plane<char>(), static_cast<qint64>(table.bytes()));
    return table;
}

} // namespace normscope
