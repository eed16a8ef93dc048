#pragma once

#include "ui/session.h"

#include <QWidget>

namespace normscope {

/// Each pane's values along the profile line. Hidden while there is none.
class ProfilePlot : public QWidget {
    Q_OBJECT
public:
    explicit ProfilePlot(Session& session);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Session& session_;
};

} // namespace normscope
