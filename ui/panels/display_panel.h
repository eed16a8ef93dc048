#pragma once

#include "ui/panels/widgets.h"
#include "ui/session.h"

#include <QCheckBox>

namespace normscope {

/// Which stage is on view, and how its numbers become colours.
class DisplayPanel : public QWidget {
    Q_OBJECT
public:
    explicit DisplayPanel(Session& session);

private:
    void showView();
    void lockRange(bool locked);

    Session& session_;
    const Method* shown_ = nullptr;
    QComboBox* stage_;
    QComboBox* colours_;
    QCheckBox* lock_;
};

} // namespace normscope
