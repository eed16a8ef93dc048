#include "core/kernels/local_contrast.h"

#include "core/kernels/contrast_rows.h"
#include "core/kernels/plane_blur.h"
#include "core/kernels/samples.h"
#include "core/kernels/taps.h"

#include <cmath>

namespace normscope {
namespace {

/// Up to this radius, streaming rows through direct filters beats blurring whole planes with sliding cosines.
constexpr int widestStreamed = 24;

/// A typical stored value of a region. Blurring with it removed keeps faint contrast on a high level accurate.
float levelOf(const Image& image, Span columns, Span rows) {
    constexpr int grid = 5;
    std::vector<float> samples;
    for (std::ptrdiff_t i = 1; i < std::ptrdiff_t{2} * grid; i += 2)
        for (std::ptrdiff_t j = 1; j < std::ptrdiff_t{2} * grid; j += 2) {
            const int x = columns.first + static_cast<int>(columns.count * i / 2 / grid);
            const int y = rows.first + static_cast<int>(rows.count * j / 2 / grid);
            if (const double value = image.stored(0, image.shape().indexOf(x, y)); std::isfinite(value))
                samples.push_back(static_cast<float>(value));
        }
    std::ranges::sort(samples);
    return samples.empty() ? 0 : samples[samples.size() / 2];
}

Span grown(Span span, int by, int size) {
    const int first = std::max(span.first - by, 0);
    return {first, std::min(span.end() + by, size) - first};
}

struct Job {
    const Image& image;
    const LocalContrast& out;
    std::vector<float> half;
    Border border;
    bool finite;

    int radius() const { return static_cast<int>(half.size()) - 1; }
};

/// Blurs a strip of columns whose rows arrive from top to bottom, keeping only the window's worth of them.
class RowBlur {
public:
    RowBlur(const Job& job, Span columns, float outside, bool anchored)
        : job_(job),
          columns_(columns),
          source_(grown(columns, job.radius(), job.image.shape().width)),
          size_(2 * job.radius() + 1),
          outside_(outside),
          anchored_(anchored),
          ring_(source_.count, size_ + 1),
          line_(columns.count + size_),
          rows_(size_),
          shifts_(size_) {
        std::fill_n(ring_.row(size_), source_.count, outside);
        for (int j = 0; j < size_; ++j)
            shifts_[j] = line_.row() + j;
    }

    /// The columns that input rows cover.
    Span source() const { return source_; }
    float* input(int y) const { return ring_.row(y % size_); }

    void blur(int y, float* out) {
        const auto [width, height, channels] = job_.image.shape();
        const int radius = job_.radius();
        for (int j = 0, slot = (y + radius + 1) % size_; j < size_; ++j, slot = slot + 1 == size_ ? 0 : slot + 1) {
            const int source = sourceIndex(y - radius + j, height, job_.border);
            rows_[j] = source < 0 ? ring_.row(size_) : source == y - radius + j ? ring_.row(slot) : input(source);
        }
        const int from = columns_.first - radius;
        symmetricSum(rows_.data(), job_.half, anchored_, source_.count, line_.row() + source_.first - from);
        fillBorder(line_.row(), from, columns_.end() + radius, width, job_.border, outside_);
        symmetricSum(shifts_.data(), job_.half, anchored_, columns_.count, out);
    }

private:
    const Job& job_;
    Span columns_;
    Span source_;
    int size_;
    float outside_;
    bool anchored_;
    Scratch ring_;
    Scratch line_;
    std::vector<const float*> rows_;
    std::vector<const float*> shifts_;
};

/// Both blurs of one tile in a single pass over its samples.
FiniteSum streamTile(const Job& job, Span columns, Span rows) {
    const Shape& shape = job.image.shape();
    const int radius = job.radius();
    const float level = levelOf(job.image, columns, rows);
    RowBlur energies(job, columns, 0, false);
    const Span middle = energies.source();
    RowBlur means(job, middle, -level, job.finite);
    const Span outer = means.source();
    const Scratch variances(outer.count, radius + 1);
    const Scratch line(middle.count);
    const Span energyRows = grown(rows, radius, shape.height);
    const Span meanRows = grown(energyRows, radius, shape.height);

    FiniteSum total;
    for (int y = meanRows.first; y < rows.end() + 2 * radius; ++y) {
        if (y < meanRows.end())
            channelMoments(job.image, {shape.indexOf(outer.first, y), outer.count}, level, means.input(y),
                           variances.row(y % (radius + 1)));
        if (const int row = y - radius; row >= energyRows.first && row < energyRows.end()) {
            const int inset = middle.first - outer.first;
            means.blur(row, line.row());
            centre(means.input(row) + inset, variances.row(row % (radius + 1)) + inset, middle.count, line.row(),
                   energies.input(row));
            if (row >= rows.first && row < rows.end())
                storeSamples(line.row() + columns.first - middle.first, job.out.centred, 0,
                             {shape.indexOf(columns.first, row), columns.count});
        }
        if (const int row = y - 2 * radius; row >= rows.first) {
            energies.blur(row, line.row());
            total.add(takeRoots(line.row(), columns.count));
            storeSamples(line.row(), job.out.deviation, 0, {shape.indexOf(columns.first, row), columns.count});
        }
    }
    finishStoring();
    return total;
}

FiniteSum sumInOrder(int count, const std::function<FiniteSum(int)>& part) {
    std::vector<FiniteSum> parts(count);
    parallelFor(count, [&](int index) { parts[index] = part(index); });
    FiniteSum total;
    for (const FiniteSum& each : parts)
        total.add(each);
    return total;
}

/// About equal pieces of at most `most`, each a whole number of cache lines.
Pieces evenPieces(int total, int most) {
    const int count = Pieces{total, most}.count();
    return {total, (Pieces{total, count}.count() + 15) / 16 * 16};
}

FiniteSum streamTiles(const Job& job) {
    const Pieces columns = evenPieces(job.image.shape().width, 1024);
    const Pieces rows = evenPieces(job.image.shape().height, std::max(272, 36 * job.radius()));
    return sumInOrder(columns.count() * rows.count(), [&](int tile) {
        return streamTile(job, columns[tile % columns.count()], rows[tile / columns.count()]);
    });
}

FiniteSum blurPlanes(const Job& job, const PlaneBlur& blur) {
    const Shape& shape = job.image.shape();
    const float level = levelOf(job.image, {0, shape.width}, {0, shape.height});
    const Pieces pieces{shape.pixels(), 4096};
    auto* centred = job.out.centred.plane<float>();
    auto* deviation = job.out.deviation.plane<float>();

    parallelFor(pieces, [&](Span pixels) {
        const Scratch unused(pixels.count);
        channelMoments(job.image, pixels, level, centred + pixels.first, unused.row());
    });
    blur(job.out.centred, -level, job.finite);
    parallelFor(pieces, [&](Span pixels) {
        const Scratch moments(pixels.count, 2);
        channelMoments(job.image, pixels, level, moments.row(0), moments.row(1));
        centre(moments.row(0), moments.row(1), pixels.count, centred + pixels.first, deviation + pixels.first);
    });
    blur(job.out.deviation, 0, false);
    return sumInOrder(pieces.count(),
                      [&](int index) { return takeRoots(deviation + pieces[index].first, pieces[index].count); });
}

} // namespace

void LocalContrast::measure(const Image& image, const GaussianWindow& window) {
    centred.reallocate(image.shape().withChannels(1), SampleType::F32);
    deviation.reallocate(centred.shape(), SampleType::F32);
    const auto attempt = [&](bool finite) {
        const Job job{image, *this, gaussianHalf(window.radius, window.sigma, finite), window.border, finite};
        if (job.radius() <= widestStreamed)
            return streamTiles(job);
        return blurPlanes(
            job, {job.half, finite ? gaussianCosines(window.radius, window.sigma) : std::vector<Cosine>(), job.border});
    };
    // The shortcuts for finite data would spread a NaN wrongly, but they cannot hide one.
    FiniteSum total = attempt(true);
    if (total.count < image.shape().pixels())
        total = attempt(false);
    meanDeviation = total.count > 0 ? total.sum / static_cast<double>(total.count) : 0;
}

} // namespace normscope
