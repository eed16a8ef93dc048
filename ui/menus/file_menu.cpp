#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/menus/menus.h"
#include "ui/samples.h"
#include "ui/view/figure.h"

#include <QFileInfo>

namespace normscope {
namespace {

void exportCurrent(MainWindow& window) {
    const Recipe& recipe = window.session().recipe();
    std::vector<const Format*> offered;
    for (const Format& format : formats())
        offered.insert(&format == &defaultFormat(recipe.method()) ? offered.begin() : offered.end(), &format);
    QStringList filters;
    for (const Format* format : offered)
        filters << format->title + " (*." + format->extensions.join(" *.") + ')';
    const QString stem = QFileInfo(window.session().workspace().currentInput()->path).completeBaseName();
    askToSave(&window, "Export", stem + '-' + recipe.method().name, filters, false,
              [&window, offered](const QString& path, int filter) {
                  // A typed extension wins over the filter, unless both fit.
                  const Format& chosen = *offered[filter];
                  const Format* typed = formatOfPath(path);
                  window.exporter().exportCurrent(typed ? path : path + '.' + chosen.extensions[0],
                                                  typed && typed->extensions != chosen.extensions ? *typed : chosen);
              });
}

void addRecent(QMenu& menu, MainWindow& w) {
    QMenu* recent = menu.addMenu("Open &recent");
    QObject::connect(&menu, &QMenu::aboutToShow, recent, [recent, &w] {
        recent->clear();
        for (const QString& path : Opener::recentPaths())
            recent->addAction(QString(path).replace('&', "&&"), [&w, path] { w.opener().open({path}); });
        recent->setEnabled(!recent->isEmpty());
    });
}

} // namespace

void addFileMenu(MenuBuilder& menus) {
    MainWindow& w = menus.window();
    const auto open = [&w](const QStringList& paths) { w.opener().open(paths); };
    const auto load = [&w](const QStringList& paths) { w.opener().loadSettings(paths.value(0)); };
    const QString json = "Recipes and sessions (*.json)";
    menus.begin("&File");
    menus.add({"&Open…", QKeySequence::Open, "folder", "Open", false},
              [&w, open] { askToOpen(&w, "Open", imageFilter(), true, open); });
    menus.add({"Open a &folder…", {"Ctrl+Shift+O"}, {}, {}, false},
              [&w, open] { askForFolder(&w, "Open", [open](const QString& path) { open({path}); }); });
    addRecent(menus.menu(), w);
    menus.add({"Sample &photographs", {}, "photo", {}, false}, [&w] { w.opener().openSamples(samplePhotographs); });
    menus.add({"&Test patterns", {}, "pattern", {}, false}, [&w] { w.opener().openSamples(samplePatterns); });
    menus.separate();
    menus.add({"&Export this image…", {"Ctrl+E"}, "export", "Export"}, [&w] { exportCurrent(w); });
    menus.add({"Export &all…", {"Ctrl+Shift+E"}}, [&w] { newExportAllDialog(w.session(), w.exporter(), &w)->open(); });
    menus.add({"Save fi&gure…"}, [&w] {
        askToSave(&w, "Save figure", "figure", {"PNG (*.png)", "SVG (*.svg)", "PDF (*.pdf)"}, true,
                  [&w](const QString& path, int) {
                      if (Figure::canSave(path))
                          w.exporter().saveFigure(path);
                      else
                          Q_EMIT w.session().noticed({"A figure's name must end in .png, .svg or .pdf."});
                  });
    });
    menus.separate();
    menus.add({"&Load recipe…", {}, {}, {}, false},
              [&w, load, json] { askToOpen(&w, "Load recipe", json, false, load); });
    menus.add({"Load settings from &image…", {}, {}, {}, false},
              [&w, load] { askToOpen(&w, "Load settings", "Exports (*.png *.tif *.tiff)", false, load); });
    menus.add({"Save re&cipe…", {}, {}, {}, false}, [&w, json] {
        askToSave(&w, "Save recipe", "recipe", {json}, true,
                  [&w](const QString& path, int) { w.exporter().saveRecipe(path); });
    });
    menus.separate();
    menus.add({"Open sessio&n…", {}, {}, {}, false},
              [&w, load, json] { askToOpen(&w, "Open session", json, false, load); });
    menus.add({"&Save session…", QKeySequence::Save}, [&w, json] {
        askToSave(&w, "Save session", "session", {json}, true,
                  [&w](const QString& path, int) { w.exporter().saveSession(path); });
    });
    menus.separate();
    menus.add({"&Quit", {"Ctrl+Q"}, {}, {}, false}, [&w] { w.close(); });
}

} // namespace normscope
