#pragma once

#include "core/engine/observer.h"

#include <QElapsedTimer>
#include <QSet>

namespace normscope {

void print(const QString& text);
void complain(const QString& text);

/// Tells stderr how work on files is going: each failure and notice once, and progress if it is a terminal.
class Console {
public:
    Observer observer();
    /// 1 if any file failed, else 0.
    int status() const { return failed_.isEmpty() ? 0 : 1; }

private:
    void showProgress(const QString& activity, int done, int total);

    QSet<QString> failed_;
    QString activity_;
    int doneAtStart_ = 0;
    QElapsedTimer sinceStart_;
    QElapsedTimer sinceShown_;
};

} // namespace normscope
