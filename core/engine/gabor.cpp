#include "core/engine/gabor.h"

#include "core/kernels/convolve.h"
#include "core/kernels/samples.h"

#include <opencv2/imgproc.hpp>

namespace normscope {
namespace {

constexpr int orientations = 8;

FilterBank bankOf(int wavelength) {
    FilterBank bank{wavelength * 3 / 2 + 1, {}, {0}};
    for (int turn = 0; turn < orientations; ++turn) {
        cv::Mat1d kernel = cv::getGaborKernel({bank.size, bank.size}, 0.35 * wavelength, CV_PI * turn / orientations,
                                              wavelength, 1, CV_PI / 2);
        kernel *= 2 / cv::norm(kernel, cv::NORM_L1);
        bank.filters.emplace_back(kernel[0], kernel[0] + kernel.total());
    }
    return bank;
}

} // namespace

Image gaborResponses(const Image& gray) {
    const std::array scales{convolve(gray, bankOf(4)), convolve(gray, bankOf(8))};
    return evaluate({gray.shape().withChannels(gaborChannels), [&](Span pixels, Rows out) {
                         for (const Field& scale : scales) {
                             scale.read(pixels, out);
                             for (int turn = 0; turn < orientations; ++turn) {
                                 float* row = out[turn];
                                 std::transform(row, row + pixels.count, out[orientations + turn],
                                                [](float y) { return y >= 0 ? 0 : -y; });
                                 std::transform(row, row + pixels.count, row, [](float y) { return y <= 0 ? 0 : y; });
                             }
                             out.start = out[2 * orientations];
                         }
                     }});
}

} // namespace normscope
