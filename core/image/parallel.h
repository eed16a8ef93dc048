#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <stop_token>

namespace normscope {

/// While one lives, parallel loops started from this thread throw Cancelled once the token is stopped.
class CancelScope {
public:
    explicit CancelScope(std::stop_token token);
    ~CancelScope();
    CancelScope(const CancelScope&) = delete;
    CancelScope& operator=(const CancelScope&) = delete;

    static std::stop_token current();

private:
    std::stop_token outer_;
};

void throwIfCancelled();

/// Calls `task(0)` … `task(count − 1)` on all cores.
void parallelFor(int count, const std::function<void(int)>& task);

/// Consecutive items: pixels in reading order, or rows.
struct Span {
    int first = 0;
    int count = 0;

    int end() const { return first + count; }
    bool operator==(const Span&) const = default;
};

/// The items in both. The count is 0 or less if there are none.
inline Span overlap(Span a, Span b) {
    const int first = std::max(a.first, b.first);
    return {first, std::min(a.end(), b.end()) - first};
}

/// Calls `use` on this thread for each piece of `span`, in order. All but the last have `size` items.
template <class Use>
void forEachPiece(Span span, int size, const Use& use) {
    for (int first = span.first; first < span.end(); first += size)
        use(Span{first, std::min(size, span.end() - first)});
}

/// A cut of `total` items into pieces of `size`. It never depends on the number of threads, so no result does.
struct Pieces {
    std::ptrdiff_t total;
    int size;

    int count() const { return static_cast<int>((total + size - 1) / size); }
    Span operator[](int index) const;
};

/// The exception: only for work whose result is the same however it is cut.
Pieces oneForEachCore(std::ptrdiff_t total);

void parallelFor(Pieces pieces, const std::function<void(Span)>& task);

} // namespace normscope
