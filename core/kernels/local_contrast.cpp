#include "core/kernels/local_contrast.h"

#include "core/kernels/contrast_tile.h"
#include "core/kernels/samples.h"
#include "core/kernels/tones.h"

#include <cmath>

namespace normscope {
namespace {

/// A few of a region's finite stored values, in order; 0 if it has none.
std::vector<float> probesOf(const Image& image, Span columns, Span rows) {
    constexpr int grid = 5;
    std::vector<float> probes;
    const auto probe = [&](std::ptrdiff_t x, std::ptrdiff_t y) {
        const int pixel = image.shape().indexOf(columns.first + static_cast<int>(x), rows.first + static_cast<int>(y));
        if (const double value = image.stored(0, pixel); std::isfinite(value))
            probes.push_back(static_cast<float>(value));
    };
    for (std::ptrdiff_t i = 1; i < std::ptrdiff_t{2} * grid; i += 2)
        for (std::ptrdiff_t j = 1; j < std::ptrdiff_t{2} * grid; j += 2)
            probe(columns.count * i / 2 / grid, rows.count * j / 2 / grid);
    for (int y = 0; y < rows.count && probes.empty(); ++y)
        for (int x = 0; x < columns.count; ++x)
            probe(x, y);
    std::ranges::sort(probes);
    return probes.empty() ? std::vector{0.0F} : probes;
}

/// About equal pieces of at most `most`, each a whole number of cache lines.
Pieces evenPieces(int total, int most) {
    const int count = Pieces{total, most}.count();
    return {total, wholeLines(Pieces{total, count}.count())};
}

struct Tiling {
    int columns; ///< At most.
    int rows;
};

/// Large against the margins that tiles compute twice, yet a narrow blur's rows must stay in the cache.
Tiling fastestTiling(int radius) {
    const int narrowColumns = radius <= 8 ? 2048 : 1536;
    return {radius <= widestNarrow ? narrowColumns : std::max(3072, 6 * radius),
            std::clamp(36 * radius, 544, std::max(1024, 6 * radius))};
}

struct Measured {
    FiniteSum deviations;
    float spread = 0; ///< The widest among one tile's probes.

    double meanDeviation() const { return deviations.sum / std::max(1.0, static_cast<double>(deviations.count)); }
};

Measured measureTiles(const ContrastJob& job, Tiling tiling) {
    const Pieces across = evenPieces(job.image.shape().width, tiling.columns);
    const Pieces down = evenPieces(job.image.shape().height, tiling.rows);
    const int tiles = across.count() * down.count();
    std::vector<Measured> parts(tiles);
    parallelFor(tiles, [&](int tile) {
        const Span columns = across[tile % across.count()];
        const Span rows = down[tile / across.count()];
        const std::vector<float> probes = probesOf(job.image, columns, rows);
        parts[tile] = {measureTile(job, columns, rows, probes[probes.size() / 2]), probes.back() - probes.front()};
    });
    Measured total;
    for (const Measured& part : parts) {
        total.deviations.add(part.deviations);
        total.spread = std::max(total.spread, part.spread);
    }
    return total;
}

/// The last ones are kept, because fitting them takes longer than a thumbnail or a feature map does.
std::vector<Recurrence> slidingTermsOf(const GaussianWindow& window) {
    thread_local GaussianWindow last;
    thread_local std::vector<Recurrence> terms;
    if (last != window) {
        const int worthwhile = window.radius > widestNarrow ? std::max(3, window.radius / 6) : 0;
        terms = recurrencesOf(gaussianCosines(window.radius, window.sigma, worthwhile), window.radius);
        last = window;
    }
    return terms;
}

} // namespace

/// Whether what sliding cosines leave behind of the largest deviation could show in the smallest.
bool LocalContrast::spansMagnitudes(int width) const {
    Extent extent;
    for (int y = 0; y < deviation_.shape().height; ++y)
        extent.add(extentOf(deviation(0, y), width));
    return extent.greatest > 3e4 * extent.least;
}

/// Takes every shortcut, and starts again without those that the result shows to be unsound for this data.
void LocalContrast::measure(const Image& image, const GaussianWindow& window) {
    const Shape& shape = image.shape();
    const bool padded = shape.width >= 64; // Narrower planes would be mostly padding.
    centred_.reallocate({padded ? wholeLines(shape.width) : shape.width, shape.height, 1}, SampleType::F32);
    deviation_.reallocate(centred_.shape(), SampleType::F32);

    ContrastJob job{image,
                    *this,
                    {shape, window.border, gaussianHalf(window.radius, window.sigma, true), slidingTermsOf(window)},
                    Taps::Differences,
                    padded,
                    padded && !fitsInCache(centred_)};
    job.blur.half.resize(std::max(job.blur.radius(), 4) + 1); // Weights of 0 fill the first group of taps.
    const auto attempt = [&] { return measureTiles(job, fastestTiling(job.blur.radius())); };
    Measured measured = attempt();
    if (measured.deviations.count < shape.pixels()) { // All of that spreads a NaN wrongly, but cannot hide one.
        job.blur = {shape, window.border, gaussianHalf(window.radius, window.sigma, false)};
        job.taps = Taps::Neighbours;
        measured = attempt();
    } else if (window.exactWhereFaint && !job.blur.terms.empty() && spansMagnitudes(shape.width)) {
        job.blur.terms.clear();
        measured = attempt();
    }
    // Floats round a value by about 3e-8 of its distance from the tile's level. A steep, smooth slope needs small
    // tiles.
    const double bearable = (window.radius <= 16 ? 2e3 : 2e4) * measured.meanDeviation();
    const int smallest = std::max(32, 4 * job.blur.radius());
    for (int side = fastestTiling(job.blur.radius()).columns; measured.spread > bearable && side > smallest;) {
        side = std::max(smallest, static_cast<int>(side * bearable / measured.spread / 4));
        measured = measureTiles(job, {side, side});
    }
    meanDeviation_ = measured.meanDeviation();
}

} // namespace normscope
