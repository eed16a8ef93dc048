#include "core/kernels/contrast_tile.h"

#include "core/kernels/samples.h"

namespace normscope {
namespace {

/// `place(y)` for the rows of a `Blurring` that are `wanted`, and `otherwise` for the rest.
template <class Place>
RowPlaces wantedPlaces(Span rows, Span wanted, Rows otherwise, const Place& place) {
    RowPlaces places{};
    const Span both = overlap(rows, wanted);
    for (int y = rows.first; float*& each : places) {
        each = y >= both.first && y < both.end() ? place(y) : otherwise[y - rows.first];
        ++y;
    }
    return places;
}

template <class StripBlur>
FiniteSum measureWith(const ContrastJob& job, Span columns, Span rows, float level) {
    constexpr int blockRows = StripBlur::blockRows;
    const Shape& shape = job.image.shape();
    const int radius = job.blur.radius();
    StripBlur energies(job.blur, columns, 0, Taps::All);
    StripBlur means(job.blur, energies.source(), -level, job.taps);
    const Span outer = means.source();
    const int keptRows = std::min(radius + blockRows, shape.height);
    const Scratch variances(outer.count, keptRows);
    const Scratch unused(outer.count);
    const Scratch aside(columns.count, sharedRows); // For results that their plane does not take directly.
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
    const auto copyAside = [&](Span block, const auto& place) {
        const Span kept = overlap(block, rows);
        for (int y = kept.first; !job.padded && y < kept.end(); ++y)
            std::copy_n(aside.row(y - block.first), columns.count, place(y));
    };
    const Span stored = job.padded ? rows : Span();
    const BlurringUse centreRows = [&](const Blurring& local) {
        centre(local, wantedPlaces(local.rows, energyRows, {unused.row(), 0}, variance),
               storing(means, wantedPlaces(local.rows, stored, aside, centred), local.rows.first + radius, 0),
               wantedPlaces(local.rows, energyRows, {unused.row(), 0}, energy));
        copyAside(local.rows, centred);
    };
    FiniteSum total;
    const BlurringUse rootRows = [&](const Blurring& local) {
        total.add(takeRoots(local, storing(energies, wantedPlaces(local.rows, stored, aside, deviation),
                                           local.rows.first + 2 * radius, 2)));
        copyAside(local.rows, deviation);
    };

    for (int first = meanRows.first; first < rows.end() + 2 * radius; first += blockRows) {
        throwIfCancelled();
        for (int y = first; y < overlap({first, blockRows}, meanRows).end(); ++y)
            channelMoments(job.image, {shape.indexOf(outer.first, y), outer.count}, level, means.input(y), variance(y));
        if (const Span block = overlap({first - radius, blockRows}, energyRows); block.count > 0)
            means.blur(block, centreRows);
        if (const Span block = overlap({first - 2 * radius, blockRows}, rows); block.count > 0)
            energies.blur(block, rootRows);
    }
    finishStreaming();
    return total;
}

} // namespace

FiniteSum measureTile(const ContrastJob& job, Span columns, Span rows, float level) {
    const auto measure = job.blur.radius() <= widestNarrow ? measureWith<NarrowBlur>
                         : job.blur.terms.empty()          ? measureWith<WideBlur>
                                                           : measureWith<SlidingBlur>;
    return measure(job, columns, rows, level);
}

} // namespace normscope
