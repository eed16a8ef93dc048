#pragma once

namespace normscope {

class MainWindow;

/// The menus and the tool bar. Each action's object name is its text, without the mnemonic.
void addMenus(MainWindow& window);

} // namespace normscope
