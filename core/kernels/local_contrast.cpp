#include "core/kernels/local_contrast.h"

#include "core/kernels/contrast_rows.h"
#include "core/kernels/panel.h"
#include "core/kernels/plane_blur.h"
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

/// Rounds a count of floats up to fill its last cache line.
int wholeLines(int floats) {
    return (floats + 15) / 16 * 16;
}

struct Job {
    const Image& image;
    const LocalContrast& out;
    std::vector<float> half;
    Border border;
    bool finite;

    int radius() const { return static_cast<int>(half.size()) - 1; }
};

/// Blurs a strip of columns whose rows arrive from top to bottom, keeping only a block's windows of them.
class RowBlur {
public:
    RowBlur(const Job& job, Span columns, float outside, bool anchored)
        : job_(job),
          filter_{job.half, anchored},
          columns_(columns),
          margin_(wholeLines(job.radius())),
          source_(grown(columns, margin_, job.image.shape().width)),
          size_(2 * job.radius() + blockRows),
          outside_(outside),
          ring_(source_.count, size_ + 1),
          lines_(columns.count + 2 * margin_, blockRows),
          rows_(size_) {
        std::fill_n(ring_.row(size_), source_.count, outside);
    }

    /// The columns that input rows cover.
    Span source() const { return source_; }
    float* input(int y) const { return ring_.row(y % size_); }

    /// Calls `use(y, blurring)` for each of up to `blockRows` rows, whose windows must have arrived.
    template <class Use>
    void blur(Span block, const Use& use) {
        const auto [width, height, channels] = job_.image.shape();
        const int radius = job_.radius();
        for (int j = 0; j < size_; ++j) {
            const int source = sourceIndex(block.first - radius + j, height, job_.border);
            rows_[j] = source < 0 ? ring_.row(size_) : input(source);
        }
        filterDown(rows_.data(), filter_, source_.count,
                   Rows(lines_).advanced(margin_ - columns_.first + source_.first));
        for (int j = 0; j < block.count; ++j) {
            float* line = lines_.row(j) + margin_ - radius;
            fillBorder(line, columns_.first - radius, columns_.end() + radius, width, job_.border, outside_);
            use(block.first + j, Blurring{line, filter_, width});
        }
    }

private:
    const Job& job_;
    Symmetric filter_;
    Span columns_;
    int margin_; ///< More than the windows need, so that every row stays aligned.
    Span source_;
    int size_;
    float outside_;
    Scratch ring_;
    Scratch lines_;
    std::vector<const float*> rows_;
};

/// The rows of `all` within the block that starts at `first`.
Span blockOf(int first, Span all) {
    const int from = std::max(first, all.first);
    return {from, std::min(first + blockRows, all.end()) - from};
}

/// Both blurs of one tile in a single pass over its samples.
FiniteSum streamTile(const Job& job, Span columns, Span rows) {
    const Shape& shape = job.image.shape();
    const int radius = job.radius();
    const float level = levelOf(job.image, columns, rows);
    RowBlur energies(job, columns, 0, false);
    const Span middle = energies.source();
    RowBlur means(job, middle, -level, job.finite);
    const Span outer = means.source();
    const int inset = middle.first - outer.first;
    const Scratch variances(outer.count, radius + blockRows);
    const auto variance = [&](int y) { return variances.row(y % (radius + blockRows)); };
    const Span energyRows = grown(rows, radius, shape.height);
    const Span meanRows = grown(energyRows, radius, shape.height);
    const Scratch unused(middle.count);
    const auto rowOf = [&](const Image& plane, int y) {
        return plane.plane<float>() + shape.indexOf(columns.first, y);
    };

    FiniteSum total;
    for (int first = meanRows.first; first < rows.end() + 2 * radius; first += blockRows) {
        for (int y = first; y < blockOf(first, meanRows).end(); ++y)
            channelMoments(job.image, {shape.indexOf(outer.first, y), outer.count}, level, means.input(y), variance(y));
        if (const Span block = blockOf(first - radius, energyRows); block.count > 0)
            means.blur(block, [&](int y, Blurring local) {
                const auto centreFrom = [&](int from, int end, float* centred) {
                    const int at = from - middle.first;
                    centre({local.line + at, local.filter, centred == unused.row() ? 0 : local.nextRow},
                           means.input(y) + inset + at, variance(y) + inset + at, end - from, centred,
                           energies.input(y) + at);
                };
                // Only the tile's own pixels are kept.
                const bool kept = y >= rows.first && y < rows.end();
                centreFrom(middle.first, columns.first, unused.row());
                centreFrom(columns.first, columns.end(), kept ? rowOf(job.out.centred, y) : unused.row());
                centreFrom(columns.end(), middle.end(), unused.row());
            });
        if (const Span block = blockOf(first - 2 * radius, rows); block.count > 0)
            energies.blur(block, [&](int y, Blurring energy) {
                total.add(takeRoots(energy, columns.count, rowOf(job.out.deviation, y)));
            });
    }
    return total;
}

FiniteSum sumInOrder(const std::vector<FiniteSum>& parts) {
    FiniteSum total;
    for (const FiniteSum& each : parts)
        total.add(each);
    return total;
}

/// About equal pieces of at most `most`, each a whole number of cache lines.
Pieces evenPieces(int total, int most) {
    const int count = Pieces{total, most}.count();
    return {total, wholeLines(Pieces{total, count}.count())};
}

FiniteSum streamTiles(const Job& job) {
    const Pieces columns = evenPieces(job.image.shape().width, 2048);
    const Pieces rows = evenPieces(job.image.shape().height, std::max(272, 36 * job.radius()));
    const int tiles = columns.count() * rows.count();
    std::vector<FiniteSum> sums(tiles);
    parallelFor(tiles, [&](int tile) {
        sums[tile] = streamTile(job, columns[tile % columns.count()], rows[tile / columns.count()]);
    });
    return sumInOrder(sums);
}

FiniteSum blurPlanes(const Job& job, const PlaneBlur& blur) {
    const Shape& shape = job.image.shape();
    const float level = levelOf(job.image, {0, shape.width}, {0, shape.height});
    auto* centred = job.out.centred.plane<float>();

    blur(job.out.centred, -level, job.finite, [&](Span pixels, float* means) {
        const Scratch unused(pixels.count);
        channelMoments(job.image, pixels, level, means, unused.row());
    });
    std::vector<FiniteSum> sums(Pieces{shape.width, panelLanes}.count());
    blur(
        job.out.deviation, 0, false,
        [&](Span pixels, float* energies) {
            const Scratch moments(pixels.count, 2);
            channelMoments(job.image, pixels, level, moments.row(0), moments.row(1));
            centre({centred + pixels.first, unfiltered, shape.width}, moments.row(0), moments.row(1), pixels.count,
                   centred + pixels.first, energies);
        },
        [&](Span columns, float* panel) {
            FiniteSum& sum = sums[columns.first / panelLanes];
            sum = takeRoots({panel, unfiltered}, static_cast<int>(shape.height * panelLanes), panel);
            sum.count -= (panelLanes - columns.count) * shape.height;
        });
    return sumInOrder(sums);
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
