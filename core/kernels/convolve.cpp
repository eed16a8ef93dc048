#include "core/kernels/convolve.h"

#include "core/kernels/border.h"
#include "core/kernels/samples.h"
#include "core/kernels/taps.h"

namespace normscope {

void loadReflected(const Image& image, int channel, int y, Span columns, double level, float* out) {
    const Shape& shape = image.shape();
    const int from = std::max(columns.first, 0);
    const Span inside{shape.indexOf(from, sourceIndex(y, shape.height, Border::Reflect)),
                      std::min(columns.end(), shape.width) - from};
    loadSamples(image, channel, inside, level / image.scale(), image.scale(), out + from - columns.first);
    fillBorder(out, columns.first, columns.end(), shape.width, Border::Reflect, 0);
}

Field convolve(const Image& image, const FilterBank& bank) {
    const Shape shape = image.shape().withChannels(static_cast<int>(bank.filters.size()));
    const auto convolveRow = [=](int x, int y, int count, Rows out) {
        const int radius = bank.size / 2;
        const int lineCount = image.shape().channels * bank.size;
        const Scratch lines(count + bank.size, lineCount);
        const Scratch sums(count, shape.channels);
        std::vector<const float*> taps;
        taps.reserve(bank.filters[0].size());
        for (int line = 0; line < lineCount; ++line) {
            const int c = line / bank.size;
            loadReflected(image, c, y - radius + line % bank.size, {x - radius, count + 2 * radius}, bank.levels[c],
                          lines.row(line));
            for (int shift = 0; shift < bank.size; ++shift)
                taps.push_back(lines.row(line) + shift);
        }
        weightedSums(taps.data(), bank.filters, count, sums);
        for (int f = 0; f < shape.channels; ++f)
            std::copy_n(sums.row(f), count, out[f]);
    };
    return {shape, [=](Span pixels, Rows out) { forEachRow(shape, pixels, out, std::cref(convolveRow)); }};
}

} // namespace normscope
