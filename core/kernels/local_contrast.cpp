#include "core/kernels/local_contrast.h"

#include "core/kernels/contrast_rows.h"
#include "core/kernels/samples.h"
#include "core/kernels/strip_blur.h"

#include <cmath>
#include <utility>

namespace normscope {
namespace {

/// Up to this radius, a narrow blur beats sliding cosines.
constexpr int widestNarrow = 16;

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

struct Job {
    const Image& image;
    const LocalContrast& out;
    Blur blur;
    Taps taps;
    bool streamed;
};

/// The rows of `all` among `count` from `first`.
Span blockOf(int first, int count, Span all) {
    const int from = std::max(first, all.first);
    return {from, std::min(first + count, all.end()) - from};
}

/// `place(y)` for the rows of a `Blurring` that are `wanted`, and `otherwise` for the rest.
template <class Place>
RowPlaces wantedPlaces(Span rows, Span wanted, float* otherwise, const Place& place) {
    RowPlaces places{};
    for (int y = rows.first; float*& each : places) {
        each = y < rows.end() && y >= wanted.first && y < wanted.end() ? place(y) : otherwise;
        ++y;
    }
    return places;
}

/// Both blurs of one tile in a single pass over its samples.
template <class StripBlur>
FiniteSum measureTile(const Job& job, Span columns, Span rows) {
    constexpr int blockRows = StripBlur::blockRows;
    const Shape& shape = job.image.shape();
    const int radius = job.blur.radius();
    const float level = levelOf(job.image, columns, rows);
    StripBlur energies(job.blur, columns, 0, Taps::All);
    StripBlur means(job.blur, energies.source(), -level, job.taps);
    const Span outer = means.source();
    const int keptRows = std::min(radius + blockRows, shape.height);
    const Scratch variances(outer.count, keptRows);
    const Scratch unused(outer.count, 2);
    const Span energyRows = grown(rows, radius, shape.height);
    const Span meanRows = grown(energyRows, radius, shape.height);

    const auto variance = [&](int y) { return variances.row(y % keptRows); };
    const auto energy = [&](int y) { return energies.input(y); };
    const auto centred = [&](int y) { return job.out.centred(columns.first, y); };
    const auto deviation = [&](int y) { return job.out.deviation(columns.first, y); };
    // Each of the two kernels fetches two channels of the next block.
    const auto storing = [&](const StripBlur& blur, const RowPlaces& places, int comingRow, int channel) {
        const std::size_t size = sizeOf(job.image.type());
        const auto coming = [&](int c) {
            return job.image.plane<const std::byte>(std::min(c, shape.channels - 1)) +
                   size * shape.indexOf(outer.first, std::min(comingRow + blockRows, shape.height - 1));
        };
        return Storing{places,
                       {columns.first - blur.source().first, columns.count},
                       job.streamed,
                       {{coming(channel), coming(channel + 1)}, size, size * shape.width}};
    };
    const BlurringUse centreRows = [&](const Blurring& local) {
        centre(local, wantedPlaces(local.rows, energyRows, unused.row(), variance),
               storing(means, wantedPlaces(local.rows, rows, unused.row(1), centred), local.rows.first + radius, 0),
               wantedPlaces(local.rows, energyRows, unused.row(), energy));
    };
    FiniteSum total;
    const BlurringUse rootRows = [&](const Blurring& local) {
        total.add(takeRoots(local, storing(energies, wantedPlaces(local.rows, rows, unused.row(1), deviation),
                                           local.rows.first + 2 * radius, 2)));
    };

    for (int first = meanRows.first; first < rows.end() + 2 * radius; first += blockRows) {
        throwIfCancelled();
        for (int y = first; y < blockOf(first, blockRows, meanRows).end(); ++y)
            channelMoments(job.image, {shape.indexOf(outer.first, y), outer.count}, level, means.input(y), variance(y));
        if (const Span block = blockOf(first - radius, blockRows, energyRows); block.count > 0)
            means.blur(block, centreRows);
        if (const Span block = blockOf(first - 2 * radius, blockRows, rows); block.count > 0)
            energies.blur(block, rootRows);
    }
    finishStreaming();
    return total;
}

/// About equal pieces of at most `most`, each a whole number of cache lines.
Pieces evenPieces(int total, int most) {
    const int count = Pieces{total, most}.count();
    return {total, wholeLines(Pieces{total, count}.count())};
}

FiniteSum measureTiles(const Job& job) {
    const int radius = job.blur.radius();
    const bool narrow = radius <= widestNarrow;
    // Large against the margins that tiles compute twice, yet a narrow blur's rows must stay in the cache.
    const int mostColumns = !narrow ? std::max(3072, 6 * radius) : radius <= 8 ? 2048 : 1536;
    const Pieces columns = evenPieces(job.image.shape().width, mostColumns);
    const Pieces rows = evenPieces(job.image.shape().height, std::clamp(36 * radius, 544, std::max(1024, 6 * radius)));
    const auto measure = narrow                   ? measureTile<NarrowBlur>
                         : job.blur.terms.empty() ? measureTile<WideBlur>
                                                  : measureTile<SlidingBlur>;
    const int tiles = columns.count() * rows.count();
    std::vector<FiniteSum> sums(tiles);
    parallelFor(tiles, [&](int tile) {
        sums[tile] = measure(job, columns[tile % columns.count()], rows[tile / columns.count()]);
    });
    FiniteSum total;
    for (const FiniteSum& each : sums)
        total.add(each);
    return total;
}

} // namespace

void LocalContrast::measure(const Image& image, const GaussianWindow& window) {
    centred_.reallocate({wholeLines(image.shape().width), image.shape().height, 1}, SampleType::F32);
    deviation_.reallocate(centred_.shape(), SampleType::F32);
    if (std::exchange(window_, window) != window) // Fitting them takes longer than a thumbnail does.
        cosines_ = gaussianCosines(window.radius, window.sigma,
                                   window.radius > widestNarrow ? std::max(3, window.radius / 6) : 0);
    const auto attempt = [&](bool finite) {
        Blur blur{image.shape(), window.border, gaussianHalf(window.radius, window.sigma, finite)};
        if (finite) {
            blur.half.resize(std::max(blur.radius(), 4) + 1); // Taps are summed four at a time anyway.
            blur.terms = recurrencesOf(cosines_, window.radius);
        }
        return measureTiles(
            {image, *this, blur, finite ? Taps::Differences : Taps::Neighbours, !fitsInCache(centred_)});
    };
    // The shortcuts for finite data would spread a NaN wrongly, but they cannot hide one.
    FiniteSum total = attempt(true);
    if (total.count < image.shape().pixels())
        total = attempt(false);
    meanDeviation_ = total.count > 0 ? total.sum / static_cast<double>(total.count) : 0;
}

} // namespace normscope
