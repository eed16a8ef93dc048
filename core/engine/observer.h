#pragma once

#include <QString>

#include <functional>

namespace normscope {

/// Hears how work on a set of files is going. Calls may come from any thread, but never two at once.
struct Observer {
    std::function<void(const QString& activity, int done, int total)> progress = [](const QString&, int, int) {};
    std::function<void(const QString& path, const QString& cause)> failure = [](const QString&, const QString&) {};
    std::function<void(const QString& path, const QString& text)> notice = [](const QString&, const QString&) {};
};

} // namespace normscope
