#include "core/engine/page_store.h"

#include <algorithm>

namespace normscope {
namespace {

constexpr std::size_t mostOpenFiles = 4;
constexpr std::size_t mostPages = 1024; ///< Keeps the search short when pages are tiny.

std::size_t bytesOf(const Page& page) {
    return page.image.bytes() + page.alpha.bytes();
}

/// Moves the first match to the front.
template <class List, class Match>
bool promote(List& list, const Match& matches) {
    const auto found = std::ranges::find_if(list, matches);
    if (found == list.end())
        return false;
    list.splice(list.begin(), list, found);
    return true;
}

} // namespace

std::shared_ptr<PageStore::OpenFile> PageStore::open(const Input& input) {
    const auto isOpen = [&] { return promote(files_, [&](const auto& file) { return file->input == input; }); };
    if (const std::scoped_lock lock(mutex_); isOpen())
        return files_.front();
    std::unique_ptr<Reader> reader = openReader(input);
    const std::scoped_lock lock(mutex_);
    if (!isOpen())
        files_.push_front(std::make_shared<OpenFile>(input, std::move(reader)));
    if (files_.size() > mostOpenFiles)
        files_.pop_back();
    return files_.front();
}

FileInfo PageStore::info(const Input& input) {
    return open(input)->reader->info();
}

std::optional<Page> PageStore::kept(const Input& input, int index) {
    const std::scoped_lock lock(mutex_);
    if (promote(pages_, [&](const Entry& entry) { return entry.index == index && entry.input == input; }))
        return pages_.front().page;
    return std::nullopt;
}

Page PageStore::page(const Input& input, int index) {
    if (const std::optional<Page> page = kept(input, index))
        return *page;
    const std::shared_ptr<OpenFile> file = open(input);
    const std::scoped_lock reading(file->reading);
    if (const std::optional<Page> page = kept(input, index)) // Another thread was decoding it.
        return *page;
    Page page = file->reader->read(index);
    if (capacity_ == 0)
        return page;

    const std::scoped_lock lock(mutex_);
    pages_.push_front({input, index, page});
    bytes_ += bytesOf(page);
    while (pages_.size() > 1 && (bytes_ > capacity_ || pages_.size() > mostPages)) {
        bytes_ -= bytesOf(pages_.back().page);
        pages_.pop_back();
    }
    return page;
}

} // namespace normscope
