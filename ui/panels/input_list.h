#pragma once

#include "ui/panels/input_model.h"

#include <QListView>

namespace normscope {

/// The open files; its current row is the session's current image.
class InputList : public QListView {
    Q_OBJECT
public:
    explicit InputList(Session& session);

    InputModel& inputs() { return model_; }
    void removeSelected();
    QSize sizeHint() const override { return {176, 400}; }

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    Session& session_;
    InputModel model_;
};

} // namespace normscope
