#pragma once

#include <QComboBox>
#include <QLabel>
#include <QToolButton>
#include <QWheelEvent>

// Small parts that the panels share.
namespace normscope {

/// A control that leaves the wheel to the panel, so that scrolling changes no value.
template <class Control>
class Unwheeled : public Control {
public:
    Unwheeled() { Control::setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QComboBox* newChoice(const QString& name);

/// Plain, wrapping text.
QLabel* newText(const QString& text = {});

/// A quiet line that takes no room while it has nothing to say.
class Remark : public QLabel {
public:
    Remark();
    void say(const QString& remark, bool isError = false);
};

/// Below a heading that folds it away. It stays as the user left it.
class Section : public QWidget {
public:
    Section(const QString& title, QWidget* content);
    void setOpen(bool open);

private:
    QToolButton* heading_;
    QWidget* content_;
};

/// A label and a control, lined up with every other such row.
QWidget* newRow(const QString& label, QWidget* control);
inline constexpr int labelWidth = 74;

} // namespace normscope
