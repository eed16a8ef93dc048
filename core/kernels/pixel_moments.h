#pragma once

#include "core/image/field.h"

#include <span>

// Each pixel's moments over a set of images. An image's only channel stands for any.
namespace normscope {

/// For a span of pixels: sums and sums of squares, or means and then squared or standard deviations.
template <class T>
struct MomentRuns {
    T* first;
    T* second;

    template <class U>
    void copyTo(MomentRuns<U> to, int count) const {
        std::copy_n(first, count, to.first);
        std::copy_n(second, count, to.second);
    }
};

/// Floats sum the squares of this many bytes exactly.
inline constexpr std::size_t mostSummed = 256;

// These take the count of `earlier` images in the runs. Where it is 0, the runs may hold anything.

/// Adds the stored values of some 8-bit images, and their squares.
void sumBytes(std::span<const Image> images, int channel, Span pixels, int earlier, MomentRuns<float> sums);

struct ByteSums {
    MomentRuns<float> sums;
    int images;
    double scale;
};

/// Adds what was summed to means and sums of squared deviations.
void mergeBytes(const ByteSums& bytes, int count, int earlier, MomentRuns<double> moments);

/// Adds images of any type to means and sums of squared deviations.
void updateMoments(std::span<const Image> images, int channel, Span pixels, int earlier, MomentRuns<double> moments);

void toDeviations(double* squares, int count, int images);

/// True if rounding the means to floats moves none by over 2e-5 of its deviation.
bool fitsFloats(MomentRuns<double> moments, int count);

/// out = (value − mean) / max(deviation, epsilon), from a table of mean planes and then deviation planes.
void standardizeSamples(const Image& image, int channel, Span pixels, const Image& table, float epsilon, Row out);

} // namespace normscope
