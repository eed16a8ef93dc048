#pragma once

#include "ui/menus/menu_builder.h"

namespace normscope {

void addFileMenu(MenuBuilder& menus);
void addEditMenu(MenuBuilder& menus);
void addViewMenu(MenuBuilder& menus);
void addToolsMenu(MenuBuilder& menus);
void addHelpMenu(MenuBuilder& menus);

} // namespace normscope
