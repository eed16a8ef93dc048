#pragma once

#include "core/image/image.h"

namespace normscope {

/// Rows of working memory, borrowed from a per-thread pool so that hot loops never allocate.
/// Each row is aligned, and may be read and written up to `slack` floats past its length.
class Scratch {
public:
    static constexpr int slack = 64;

    explicit Scratch(std::ptrdiff_t length, int rows = 1);
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    float* row(int index = 0) const { return start_ + index * stride_; }
    std::ptrdiff_t stride() const { return stride_; }

private:
    std::ptrdiff_t stride_;
    float* start_;
};

} // namespace normscope
