#include "core/methods/method.h"

#include "core/image/error.h"

namespace normscope {

Parameter epsilonParameter() {
    return {.key = "epsilon",
            .kind = Kind::Real,
            .initial = 1e-4,
            .help = "The least divisor, which keeps flat data finite",
            .strict = true,
            .slider = Slider{1e-6, 1e2, true}};
}

QRect squareAround(QPoint pixel, int radius) {
    return {pixel - QPoint(radius, radius), pixel + QPoint(radius, radius)};
}

void requireChannels(const Image& image, int expected) {
    const int channels = image.shape().channels;
    if (channels != expected && (channels != 1 || expected != 3))
        throw Error(QString("its channel count is %1, but the statistics are for %2").arg(channels).arg(expected));
}

QString withNumbers(QString pattern, std::initializer_list<double> numbers) {
    for (const double number : numbers)
        pattern = pattern.arg(roundedText(number, 6));
    return pattern;
}

} // namespace normscope
