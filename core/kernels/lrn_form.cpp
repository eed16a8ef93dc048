#include "core/kernels/lrn_form.h"

#include "core/kernels/response.h"
#include "core/kernels/taps.h"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <cmath>

namespace normscope {
namespace {

// `use(channels, pixels, energies, out)` receives the energies, in stored units and in a scratch row, that some
// channels share. `out` starts with the first of them.
template <class EnergyUse>
void acrossEnergies(const LrnForm& form, const Image& image, Span pixels, Span wanted, Rows out, const EnergyUse& use) {
    const int channels = image.shape().channels;
    const Scratch energies(pixels.count);
    for (Span sharing{wanted.first, 1}; sharing.first < wanted.end(); sharing = {sharing.end(), 1}) {
        const Span window = form.window(sharing.first, channels);
        while (sharing.end() < wanted.end() && form.window(sharing.end(), channels) == window)
            ++sharing.count;
        sumSquares(image, window.first, pixels, window.count, energies.row());
        use(sharing, pixels, energies.row(), out.from(sharing.first - wanted.first));
    }
}

/// The vertical sums of a block of rows, kept because a reader usually goes on to the next row.
struct ColumnSums {
    int firstRow = -1;
    std::vector<float> sums; ///< By channel and row, with zeros on either side.
};

template <class EnergyUse>
void withinEnergies(const LrnForm& form, const Image& image, Span pixels, Rows out, ColumnSums& kept,
                    const EnergyUse& use) {
    const Shape& shape = image.shape();
    const int left = std::min(form.before, shape.width - 1);
    const int size = left + 1 + std::min(form.size - 1 - form.before, shape.width - 1);
    const int block = sharingRows(form.size);
    const std::ptrdiff_t stride = shape.width + size;
    kept.sums.resize(stride * block * shape.channels + Scratch::slack);
    const auto rowsOf = [&](int channel) { return Rows(kept.sums.data() + stride * block * channel, stride); };
    forEachRow(shape, pixels, out, [&](int x, int y, int count, Rows part) {
        if (const int first = y - y % block; std::exchange(kept.firstRow, first) != first)
            for (int c = 0; c < shape.channels; ++c)
                sumSquaresDown(image, c, {first - form.before, form.size}, rowsOf(c).advanced(left));
        const Scratch energies(count);
        for (int c = 0; c < shape.channels; ++c) {
            windowSum(rowsOf(c)[y % block] + x, size, count, energies.row());
            use({c, 1}, {shape.indexOf(x, y), count}, energies.row(), part.from(c));
        }
    });
}

/// Keeps the energies in the first-level cache.
template <class Read>
void inShortSpans(Span pixels, Rows out, const Read& read) {
    forEachPiece(pixels, 1024, [&](Span part) { read(part, out.advanced(part.first - pixels.first)); });
}

template <class EnergyUse>
Field fromEnergies(const LrnForm& form, const Image& image, const EnergyUse& use) {
    if (form.within)
        return {image.shape(),
                [=, kept = std::make_shared<tbb::enumerable_thread_specific<ColumnSums>>()](Span pixels, Rows out) {
                    inShortSpans(pixels, out, [&](Span part, Rows to) {
                        withinEnergies(form, image, part, to, kept->local(), use);
                    });
                }};
    const auto readChannels = [=](Span pixels, Span channels, Rows out) {
        inShortSpans(pixels, out, [&](Span part, Rows to) { acrossEnergies(form, image, part, channels, to, use); });
    };
    return {image.shape(),
            [=, all = Span{0, image.shape().channels}](Span pixels, Rows out) { readChannels(pixels, all, out); },
            readChannels};
}

/// The gains, or with `applied` the outputs. Doubles make up for the few that floats cannot give.
Field attenuated(const LrnForm& form, const Image& image, bool applied) {
    const double scale = image.scale();
    const Attenuation attenuation{static_cast<float>(form.k), static_cast<float>(form.a * scale * scale),
                                  static_cast<float>(form.beta), static_cast<float>(applied ? scale : 1)};
    const auto exact = [=](int channel, int pixel) {
        const double x = applied ? image.value(channel, pixel) : 1;
        return x == 0 ? 0 : x * form.gainOf(form.energyAt(image, channel, pixel));
    };
    return fromEnergies(form, image, [=](Span channels, Span pixels, float* gains, Rows out) {
        const bool complete = toGains(gains, pixels.count, attenuation);
        for (int c = channels.first; c < channels.end(); ++c) {
            const Row row = out.row(c - channels.first);
            if (applied)
                multiplySamples(image, c, pixels, gains, row);
            else
                std::copy_n(gains, pixels.count, row.start);
            for (int i = 0; !complete && i < pixels.count; ++i)
                if (std::isnan(gains[i]))
                    row.start[i] = static_cast<float>(exact(c, pixels.first + i));
        }
    });
}

} // namespace

Span LrnForm::window(int centre, int limit) const {
    return overlap({centre - before, size}, {0, limit});
}

double LrnForm::energyAt(const Image& image, int channel, int pixel) const {
    const Shape& shape = image.shape();
    const Span channels = within ? Span{channel, 1} : window(channel, shape.channels);
    const Span rows = within ? window(pixel / shape.width, shape.height) : Span{pixel / shape.width, 1};
    const Span columns = within ? window(pixel % shape.width, shape.width) : Span{pixel % shape.width, 1};
    double energy = 0;
    for (int c = channels.first; c < channels.end(); ++c)
        for (int y = rows.first; y < rows.end() && !std::isnan(energy); ++y)
            for (int x = columns.first; x < columns.end(); ++x)
                energy += std::pow(image.value(c, shape.indexOf(x, y)), 2);
    return energy;
}

double LrnForm::gainOf(double energy) const {
    return std::pow(k + a * energy, -beta);
}

Field LrnForm::energies(const Image& image) const {
    const auto squaredScale = static_cast<float>(image.scale() * image.scale());
    return fromEnergies(*this, image, [=](Span channels, Span pixels, const float* sums, Rows out) {
        for (int c = 0; c < channels.count; ++c)
            std::transform(sums, sums + pixels.count, out[c], [=](float sum) { return sum * squaredScale; });
    });
}

Field LrnForm::gains(const Image& image) const {
    return attenuated(*this, image, false);
}

Field LrnForm::outputs(const Image& image) const {
    return attenuated(*this, image, true);
}

} // namespace normscope
