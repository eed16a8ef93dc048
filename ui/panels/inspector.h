#pragma once

#include "ui/session.h"

#include <QLabel>

namespace normscope {

/// Every channel of the pinned pixel, before and after, with the channels that it draws on marked.
/// A click or an arrow key chooses the channel to explain.
class ChannelBars : public QWidget {
    Q_OBJECT
public:
    explicit ChannelBars(Session& session);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void choose(const std::function<int(const Inspection&)>& channel);

    Session& session_;
};

/// The formula with the pinned pixel's own numbers.
class Inspector : public QWidget {
    Q_OBJECT
public:
    explicit Inspector(Session& session);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showText(const QString& html);
    void showInspection();

    Session& session_;
    QLabel* steps_;
    ChannelBars* bars_;
};

} // namespace normscope
