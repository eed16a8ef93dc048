#pragma once

#include "ui/session.h"

#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>

namespace normscope {

/// The page, channel and axis order of the current file, each shown only where there is a choice.
class StackBar : public QWidget {
    Q_OBJECT
public:
    explicit StackBar(Session& session);

    /// Moves through the pages if there are any, and otherwise through the channels.
    void step(int by);

private:
    void showState();

    Session& session_;
    QSlider* page_;
    QLabel* pageNumber_;
    QSpinBox* channel_;
    QComboBox* layout_;
    std::array<QWidget*, 3> groups_{};
};

} // namespace normscope
