#pragma once

#include "core/kernels/moments.h"

#include <opencv2/core.hpp>

namespace normscope {

/// The covariance of the square patches around every pixel of a set, borders reflected, about each channel's mean.
/// A patch's samples are ordered by channel, row and column. Non-finite samples count as about the mean.
class PatchMoments {
public:
    PatchMoments(int channels, int size);

    /// The image has the set's channels, or one that stands for all.
    void add(const Image& image);

    std::vector<double> means() const;
    cv::Mat1d covariance() const;

private:
    int indexOf(int channel, int row, int column) const { return (channel * size_ + row) * size_ + column; }
    void addRow(const Image& image, int y, cv::Mat1d& sums) const;

    int channels_;
    int size_;
    int length_;
    double patches_ = 0;
    std::vector<double> levels_; ///< Near the means; the sums are taken about these.
    std::vector<Moments> moments_;
    cv::Mat1d sums_; ///< Products where the second sample is not above the first, and a last row of plain sums.
};

} // namespace normscope
