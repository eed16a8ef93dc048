#include "core/image/scratch.h"

#include <vector>

namespace normscope {
namespace {

constexpr std::ptrdiff_t lineFloats = 16;

/// Scratch objects live on the stack, so they return their memory in the reverse order of taking it.
struct Pool {
    std::vector<std::vector<float>> buffers;
    std::size_t taken = 0;
};
thread_local Pool pool;

float* take(std::size_t count) {
    if (pool.taken == pool.buffers.size())
        pool.buffers.emplace_back();
    std::vector<float>& buffer = pool.buffers[pool.taken];
    if (buffer.size() < count + lineFloats)
        buffer = std::vector<float>(count + lineFloats);
    ++pool.taken;
    void* start = buffer.data();
    std::size_t space = buffer.size() * sizeof(float);
    return static_cast<float*>(std::align(lineFloats * sizeof(float), count * sizeof(float), start, space));
}

/// An odd number of cache lines, so that rows do not compete for the same cache sets.
std::ptrdiff_t strideFor(std::ptrdiff_t length) {
    return (((length + Scratch::slack + lineFloats - 1) / lineFloats) | 1) * lineFloats;
}

} // namespace

Scratch::Scratch(std::ptrdiff_t length, int rows) : stride_(strideFor(length)), start_(take(stride_ * rows)) {}

Scratch::~Scratch() {
    constexpr std::size_t mostKept = std::size_t{1} << 22;
    if (std::vector<float>& buffer = pool.buffers[--pool.taken]; buffer.size() > mostKept)
        buffer = std::vector<float>();
}

} // namespace normscope
