#include "core/image/parallel.h"

#include "core/image/error.h"
#include "core/image/task_pool.h"

#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <utility>

namespace normscope {
namespace {
thread_local std::stop_token currentToken;
}

CancelScope::CancelScope(std::stop_token token) : outer_(std::exchange(currentToken, std::move(token))) {}

CancelScope::~CancelScope() {
    currentToken = std::move(outer_);
}

std::stop_token CancelScope::current() {
    return currentToken;
}

void throwIfCancelled() {
    if (currentToken.stop_requested())
        throw Cancelled{};
}

void parallelFor(int count, const std::function<void(int)>& task) {
    const std::stop_token token = currentToken;
    runOnAllCores(count, [&](int index) {
        const CancelScope scope(token);
        throwIfCancelled();
        task(index);
    });
}

Span Pieces::operator[](int index) const {
    const int first = index * size;
    return {first, static_cast<int>(std::min<std::ptrdiff_t>(size, total - first))};
}

Pieces oneForEachCore(std::ptrdiff_t total) {
    constexpr int widestVector = 16;
    return {total, widestVector * Pieces{total, widestVector * tbb::this_task_arena::max_concurrency()}.count()};
}

void parallelFor(Pieces pieces, const std::function<void(Span)>& task) {
    parallelFor(pieces.count(), [&](int index) { task(pieces[index]); });
}

} // namespace normscope
