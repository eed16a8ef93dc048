#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/menus/menus.h"

namespace normscope {

void addToolsMenu(MenuBuilder& menus) {
    MainWindow& w = menus.window();
    menus.begin("&Tools");
    menus.add({"Python &code…", {}, {}, {}, false}, [&w] { newCodeDialog(w.session(), &w)->show(); });
    menus.add({"&LRN in each framework…", {}, {}, {}, false}, [&w] { newTranslatorDialog(w.session(), &w)->show(); });
    menus.add({"Compare with &reference output…"}, [&w] {
        askToOpen(&w, "Reference output for this image", imageFilter(), false,
                  [&w](const QStringList& paths) { newIdentifyDialog(w.session(), paths.value(0), &w)->show(); });
    });
    menus.add({"Ro&bustness…"}, [&w] { newRobustnessDialog(w.session(), &w)->show(); });
}

void addHelpMenu(MenuBuilder& menus) {
    MainWindow& w = menus.window();
    menus.begin("&Help");
    menus.add({"&Shortcuts", {"F1"}, {}, {}, false}, [&w] { newShortcutsDialog(&w)->show(); });
    menus.add({"&About", {}, {}, {}, false}, [&w] { newAboutDialog(&w)->show(); });
}

} // namespace normscope
