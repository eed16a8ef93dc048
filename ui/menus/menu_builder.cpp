#include "ui/menus/menu_builder.h"

#include "ui/theme.h"

#include <QMenuBar>

namespace normscope {

MenuBuilder::MenuBuilder(MainWindow& window) : window_(window), tools_(window.addToolBar("Tools")) {
    tools_->setMovable(false);
    tools_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    tools_->setIconSize({18, 18});
}

void MenuBuilder::begin(const QString& title) {
    menu_ = window_.menuBar()->addMenu(title);
}

void MenuBuilder::separate(bool onToolBarToo) {
    menu_->addSeparator();
    if (onToolBarToo)
        tools_->addSeparator();
}

QAction* MenuBuilder::add(const MenuEntry& entry, const std::function<void()>& act) {
    QAction* action = menu_->addAction(iconNamed(entry.icon), entry.text);
    action->setObjectName(QString(entry.text).remove('&'));
    action->setShortcut(entry.keys);
    action->setToolTip(action->objectName() +
                       (entry.keys.isEmpty() ? "" : "  (" + entry.keys.toString(QKeySequence::NativeText) + ')'));
    QObject::connect(action, &QAction::triggered, &window_, act);
    if (!entry.shortText.isEmpty()) {
        action->setIconText(entry.shortText);
        tools_->addAction(action);
    }
    if (entry.needsImage)
        QObject::connect(&window_.session(), &Session::changed, action,
                         [action, &s = window_.session()] { action->setEnabled(s.workspace().currentInput()); });
    return action;
}

QAction* MenuBuilder::addSwitch(const MenuEntry& entry, const std::function<bool(const Workspace&)>& isOn,
                                const std::function<void()>& act) {
    QAction* action = add(entry, act);
    const auto follow = [action, isOn, &s = window_.session()] { action->setChecked(isOn(s.workspace())); };
    action->setCheckable(true);
    QObject::connect(&window_.session(), &Session::changed, action, follow);
    QObject::connect(action, &QAction::triggered, action, follow);
    return action;
}

} // namespace normscope
