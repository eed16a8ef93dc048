#pragma once

#include "core/io/reader.h"

#include <list>
#include <mutex>
#include <optional>

namespace normscope {

/// Decodes pages for any thread, and keeps the latest ones up to a number of bytes.
/// Both calls throw an Error with the cause if the file cannot be read.
class PageStore {
public:
    explicit PageStore(std::size_t capacity) : capacity_(capacity) {}

    FileInfo info(const Input& input);
    Page page(const Input& input, int index);

private:
    struct OpenFile {
        Input input;
        std::unique_ptr<Reader> reader;
        std::mutex reading;
    };
    struct Entry {
        Input input;
        int index;
        Page page;
    };

    /// The last few files stay open, because opening a stack walks all its pages.
    std::shared_ptr<OpenFile> open(const Input& input);
    std::optional<Page> kept(const Input& input, int index);

    std::size_t capacity_;
    std::mutex mutex_;
    std::list<std::shared_ptr<OpenFile>> files_; ///< Both lists have the latest first.
    std::list<Entry> pages_;
    std::size_t bytes_ = 0;
};

} // namespace normscope
