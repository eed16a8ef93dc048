#pragma once

#include <QAction>
#include <QWidget>

namespace normscope {

/// In place of the pictures while nothing is open: invites a drop, and offers each action on a button.
class Welcome : public QWidget {
    Q_OBJECT
public:
    explicit Welcome(const QList<QAction*>& offers);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace normscope
