#include "core/kernels/patch_moments.h"

#include "core/kernels/convolve.h"

#include <cmath>

namespace normscope {
namespace {

/// Calls `use(shift, Σ a[shift + x] · b[shift + x])` over `width` places, for `shifts` shifts from 0.
template <class Use>
void slidingProducts(const float* a, const float* b, int width, int shifts, const Use& use) {
    double sum = dotProduct(a, b, width);
    use(0, sum);
    for (int shift = 0; shift + 1 < shifts; ++shift) {
        sum += static_cast<double>(a[shift + width]) * b[shift + width] - static_cast<double>(a[shift]) * b[shift];
        use(shift + 1, sum);
    }
}

} // namespace

PatchMoments::PatchMoments(int channels, int size)
    : channels_(channels),
      size_(size),
      length_(channels * size * size),
      moments_(channels),
      sums_(length_ + 1, length_, 0.0) {}

/// Pairs of samples at one offset share a product over the whole row, whichever patches hold them,
/// so the cost grows with the patch's area and not with its square.
void PatchMoments::addRow(const Image& image, int y, cv::Mat1d& sums) const {
    const int width = image.shape().width;
    const int padded = width + size_ - 1;
    const int top = std::max(0, y - image.shape().height + 1); // This row is rows top … bottom of some patches.
    const int bottom = std::min(size_ - 1, y);
    const Scratch lines(padded, channels_ * size_ + 1);
    const auto line = [&](int channel, int down) { return lines.row(channel * size_ + down); };
    float* ones = line(channels_, 0);
    std::fill_n(ones, padded, 1.0F);
    for (int c = 0; c < channels_; ++c)
        for (int down = 0; down < size_ - top; ++down) {
            float* values = line(c, down);
            loadReflected(image, c % image.shape().channels, y + down - size_ / 2, {-(size_ / 2), padded}, levels_[c],
                          values);
            if (image.type() == SampleType::F32)
                std::replace_if(values, values + padded, [](float value) { return !std::isfinite(value); }, 0.0F);
        }

    const auto addPairs = [&](int first, int second, int down, int right) {
        const int left = std::max(0, -right);
        slidingProducts(line(first, 0) + left, line(second, down) + left + right, width, size_ - std::abs(right),
                        [&](int shift, double sum) {
                            for (int row = top; row <= std::min(bottom, size_ - 1 - down); ++row)
                                sums(indexOf(first, row, left + shift),
                                     indexOf(second, row + down, left + shift + right)) += sum;
                        });
    };
    for (int first = 0; first < channels_; ++first) {
        slidingProducts(line(first, 0), ones, width, size_, [&](int column, double sum) {
            for (int row = top; row <= bottom; ++row)
                sums(length_, indexOf(first, row, column)) += sum;
        });
        for (int second = 0; second < channels_; ++second)
            for (int down = 0; down < size_ - top; ++down)
                for (int right = 1 - size_; right < size_; ++right)
                    addPairs(first, second, down, right);
    }
}

void PatchMoments::add(const Image& image) {
    const std::vector<Moments> own = momentsOf(image);
    for (int c = 0; c < channels_; ++c)
        moments_[c].add(own[c % own.size()]);
    if (levels_.empty())
        levels_ = means();

    const int rows = image.shape().height + size_ - 1;
    const Pieces bands{rows, std::max(64, rows / 16 + 1)};
    std::vector<cv::Mat1d> parts(bands.count());
    parallelFor(bands.count(), [&](int band) {
        parts[band] = cv::Mat1d(sums_.size(), 0.0);
        for (int y = bands[band].first; y < bands[band].end(); ++y) {
            throwIfCancelled();
            addRow(image, y, parts[band]);
        }
    });
    for (const cv::Mat1d& part : parts)
        sums_ += part;
    patches_ += static_cast<double>(image.shape().pixels());
}

std::vector<double> PatchMoments::means() const {
    std::vector<double> found(channels_);
    std::ranges::transform(moments_, found.begin(), &Moments::mean);
    return found;
}

cv::Mat1d PatchMoments::covariance() const {
    const int area = size_ * size_;
    const auto rowOf = [&](int index) { return index % area / size_; };
    const auto gap = [&](int index) { return moments_[index / area].mean - levels_[index / area]; };
    cv::Mat1d found(length_, length_);
    for (int i = 0; i < length_; ++i)
        for (int j = 0; j <= i; ++j) {
            const double products = rowOf(i) <= rowOf(j) ? sums_(i, j) : sums_(j, i);
            found(i, j) = found(j, i) =
                (products - gap(i) * sums_(length_, j) - gap(j) * sums_(length_, i)) / patches_ + gap(i) * gap(j);
        }
    return found;
}

} // namespace normscope
