#pragma once

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>

namespace normscope {

/// A dialog that leaves the window usable, and deletes itself when it is closed.
class ToolDialog : public QDialog {
public:
    ToolDialog(const QString& title, QWidget* parent);

    /// Above the buttons.
    void add(QWidget* widget, int stretch = 0);
    QPushButton* addButton(const QString& text, const std::function<void()>& action);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QVBoxLayout* column_;
    QDialogButtonBox* buttons_;
};

} // namespace normscope
