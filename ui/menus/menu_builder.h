#pragma once

#include "ui/main_window.h"

#include <QMenu>
#include <QToolBar>

namespace normscope {

struct MenuEntry {
    QString text;
    QKeySequence keys;
    QString icon;
    QString shortText; ///< With one, it is on the tool bar too.
    bool needsImage = true;
};

/// Fills a window's menus and its tool bar. Each action's object name is its text, without the mnemonic.
class MenuBuilder {
public:
    explicit MenuBuilder(MainWindow& window);

    MainWindow& window() const { return window_; }
    /// The one begun last, which entries go to.
    QMenu& menu() const { return *menu_; }

    void begin(const QString& title);
    void separate(bool onToolBarToo = false);
    QAction* add(const MenuEntry& entry, const std::function<void()>& act);
    /// One that is ticked while `isOn` holds.
    QAction* addSwitch(const MenuEntry& entry, const std::function<bool(const Workspace&)>& isOn,
                       const std::function<void()>& act);

private:
    MainWindow& window_;
    QToolBar* tools_;
    QMenu* menu_ = nullptr;
};

} // namespace normscope
