#pragma once

#include "ui/session.h"

#include <QFrame>
#include <QLabel>
#include <QPushButton>

namespace normscope {

/// One notice above the pictures, until it is replaced or dismissed.
class Banner : public QFrame {
    Q_OBJECT
public:
    Banner();

    /// An empty one hides the banner.
    void post(const Notice& notice);
    QString text() const { return isHidden() ? QString() : text_->text(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* text_;
    QPushButton* remedy_;
    std::function<void()> apply_;
};

} // namespace normscope
