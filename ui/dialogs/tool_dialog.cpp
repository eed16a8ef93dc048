#include "ui/dialogs/tool_dialog.h"

#include <QPushButton>
#include <QShowEvent>

namespace normscope {

ToolDialog::ToolDialog(const QString& title, QWidget* parent)
    : QDialog(parent), column_(new QVBoxLayout(this)), buttons_(new QDialogButtonBox(QDialogButtonBox::Close)) {
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    column_->setSpacing(10);
    column_->addWidget(buttons_);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void ToolDialog::showEvent(QShowEvent* event) {
    resize(width(), std::max(height(), heightForWidth(width()))); // Wrapped text needs more than Qt allows for.
    QDialog::showEvent(event);
    if (!event->spontaneous() && !isModal()) // Clear of the sliders, which it may follow.
        move(parentWidget()->geometry().x() + 16, y());
}

void ToolDialog::add(QWidget* widget, int stretch) {
    column_->insertWidget(column_->count() - 1, widget, stretch);
}

QPushButton* ToolDialog::addButton(const QString& text, const std::function<void()>& action) {
    QPushButton* button = buttons_->addButton(text, QDialogButtonBox::ActionRole);
    button->setObjectName(text);
    connect(button, &QPushButton::clicked, this, action);
    return button;
}

} // namespace normscope
