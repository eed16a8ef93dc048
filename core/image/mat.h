#pragma once

#include "core/image/image.h"

#include <opencv2/core.hpp>

#include <array>
#include <vector>

namespace normscope {

inline int depthOf(SampleType type) {
    constexpr std::array depths{CV_8U, CV_16U, CV_32F, CV_64F};
    return depths[static_cast<std::size_t>(type)];
}

/// One channel's stored samples as a matrix, valid while the image lives.
inline cv::Mat matOf(const Image& image, int channel = 0) {
    return {image.shape().height, image.shape().width, depthOf(image.type()), image.plane<std::byte>(channel)};
}

inline std::vector<cv::Mat> matsOf(const Image& image) {
    std::vector<cv::Mat> planes;
    planes.reserve(image.shape().channels);
    for (int channel = 0; channel < image.shape().channels; ++channel)
        planes.push_back(matOf(image, channel));
    return planes;
}

} // namespace normscope
