#include "app/console.h"

#include <OpenImageIO/sysutil.h>

#include <iostream>
#include <utility>

namespace normscope {
namespace {

/// Returns to the start of a progress line and clears it; nothing where there are none.
const char* lineReset() {
    return OIIO::Sysutil::Term(stderr).is_console() ? "\r\x1b[K" : "";
}

} // namespace

void print(const QString& text) {
    std::cout << text.toStdString() << '\n';
}

void complain(const QString& text) {
    std::cerr << lineReset() + ("normscope: " + text.toStdString() + '\n');
}

Observer Console::observer() {
    return {[this](const QString& activity, int done, int total) { showProgress(activity, done, total); },
            [this](const QString& path, const QString& cause) {
                if (!failed_.contains(path))
                    complain(path + ": " + cause);
                failed_.insert(path);
            },
            [](const QString& path, const QString& text) { complain(path + ": note: " + text); }};
}

void Console::showProgress(const QString& activity, int done, int total) {
    if (*lineReset() == '\0')
        return;
    if (std::exchange(activity_, activity) != activity) {
        doneAtStart_ = done;
        sinceStart_.start();
    }
    if (done == total) {
        std::cerr << lineReset();
    } else if (done > doneAtStart_ && (!sinceShown_.isValid() || sinceShown_.hasExpired(100))) {
        const qint64 seconds = sinceStart_.elapsed() * (total - done) / (done - doneAtStart_) / 1000;
        std::cerr << lineReset()
                  << QString("%1 %2 of %3, about %4 min %5 s left")
                         .arg(activity)
                         .arg(done)
                         .arg(total)
                         .arg(seconds / 60)
                         .arg(seconds % 60)
                         .toStdString();
        sinceShown_.start();
    }
}

} // namespace normscope
