#include "ui/panels/widgets.h"

#include "ui/theme.h"
#include "ui/view/legend.h"

#include <QBoxLayout>
#include <QSettings>

namespace normscope {

QComboBox* newChoice(const QString& name) {
    auto* choice = new Unwheeled<QComboBox>;
    choice->setObjectName(name);
    choice->setAccessibleName(name);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice->setMinimumContentsLength(8);
    return choice;
}

QLabel* newText(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

Remark::Remark() {
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setFont(smallFont(font()));
    hide();
}

void Remark::say(const QString& remark, bool isError) {
    QPalette red;
    red.setColor(QPalette::BrightText, errorColour(red));
    setPalette(red);
    setForegroundRole(isError ? QPalette::BrightText : QPalette::PlaceholderText);
    setText(remark);
    setVisible(!remark.isEmpty());
}

Section::Section(const QString& title, QWidget* content) : heading_(new QToolButton), content_(content) {
    const QString key = "sections/" + title;
    QFont bold = font();
    bold.setBold(true);
    heading_->setFont(bold);
    heading_->setText(title);
    heading_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    heading_->setAutoRaise(true);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(heading_);
    column->addWidget(content);
    setOpen(QSettings().value(key).toBool());
    connect(heading_, &QToolButton::clicked, this, [this, key] {
        setOpen(content_->isHidden());
        QSettings().setValue(key, !content_->isHidden());
    });
}

void Section::setOpen(bool open) {
    heading_->setIcon(iconNamed(open ? "open" : "closed"));
    heading_->setAccessibleDescription(open ? "expanded" : "collapsed");
    content_->setVisible(open);
}

QWidget* newRow(const QString& label, QWidget* control) {
    auto* row = new QWidget;
    auto* line = new QHBoxLayout(row);
    auto* name = new QLabel(label);
    name->setFixedWidth(labelWidth);
    name->setBuddy(control);
    line->setContentsMargins({});
    line->addWidget(name);
    line->addWidget(control, 1);
    return row;
}

} // namespace normscope
