#pragma once

#include "ui/panels/widgets.h"
#include "ui/session.h"

#include <QBoxLayout>
#include <QPushButton>

namespace normscope {

/// The choice of method and preset, the formula, and a row for each of the method's settings.
class MethodPanel : public QWidget {
    Q_OBJECT
public:
    explicit MethodPanel(Session& session);

private:
    void showRecipe();
    void showRemarks();

    Session& session_;
    const Method* shown_ = nullptr;
    QComboBox* method_;
    QComboBox* preset_;
    QLabel* formula_;
    Remark* remark_;
    QPushButton* refit_;
    QVBoxLayout* rows_;
};

} // namespace normscope
