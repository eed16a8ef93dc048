#pragma once

#include "ui/panels/widgets.h"
#include "ui/session.h"

#include <QLineEdit>

namespace normscope {

/// What the sweep varies along its rows and down its columns. Hidden in the other views.
class SweepBar : public QWidget {
    Q_OBJECT
public:
    explicit SweepBar(Session& session);

private:
    struct Axis {
        QComboBox* key;
        QLineEdit* values;
    };

    void showSweep();
    void takeSweep();

    Session& session_;
    std::array<Axis, 2> axes_;
    Remark* remark_;
    std::pair<const Method*, std::vector<Variation>> shown_;
};

} // namespace normscope
