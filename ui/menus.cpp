#include "ui/menus.h"

#include "core/analysis/spelling.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/main_window.h"
#include "ui/panels/input_list.h"
#include "ui/samples.h"
#include "ui/theme.h"
#include "ui/view/canvas.h"
#include "ui/view/figure.h"

#include <QActionGroup>
#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenuBar>
#include <QSettings>
#include <QToolBar>

namespace normscope {
namespace {

struct Entry {
    QString text;
    QKeySequence keys;
    QString icon;
    QString shortText; ///< With one, it is on the tool bar too.
    bool needsImage = true;
};

QString imageFilter() {
    return "Images (*." + imageExtensions().join(" *.") + ')';
}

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

void copyCommand(Session& session) {
    const Workspace& workspace = session.workspace();
    if (workspace.recipe.statistics()) {
        Q_EMIT session.noticed(
            {"Saved statistics do not fit on a command line. Save the recipe, and pass it with --recipe."});
        return;
    }
    // A method that is fitted needs the whole set.
    const std::span<const Input> inputs =
        workspace.recipe.needsFit() ? std::span(*workspace.inputs) : std::span(workspace.currentInput(), 1);
    QGuiApplication::clipboard()->setText(commandOf(session.recipeAsFitted(), inputs, "normalized"));
    Q_EMIT session.noticed({"The command is on the clipboard."});
}

class Menus {
public:
    explicit Menus(MainWindow& window)
        : window_(window), session_(window.session()), tools_(window.addToolBar("Tools")) {
        tools_->setMovable(false);
        tools_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        tools_->setIconSize({18, 18});
    }

    void addFile();
    void addEdit();
    void addView();
    void addTools();
    void addHelp();

private:
    void begin(const QString& title) { menu_ = window_.menuBar()->addMenu(title); }
    QAction* add(const Entry& entry, const std::function<void()>& act);
    /// One that is ticked while `isOn` holds.
    QAction* addSwitch(const Entry& entry, const std::function<bool(const Workspace&)>& isOn,
                       const std::function<void()>& act);
    void addRecent();
    void addThemes();

    MainWindow& window_;
    Session& session_;
    QToolBar* tools_;
    QMenu* menu_ = nullptr;
};

QAction* Menus::add(const Entry& entry, const std::function<void()>& act) {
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
        QObject::connect(&session_, &Session::changed, action,
                         [action, &s = session_] { action->setEnabled(s.workspace().currentInput()); });
    return action;
}

QAction* Menus::addSwitch(const Entry& entry, const std::function<bool(const Workspace&)>& isOn,
                          const std::function<void()>& act) {
    QAction* action = add(entry, act);
    const auto follow = [action, isOn, &s = session_] { action->setChecked(isOn(s.workspace())); };
    action->setCheckable(true);
    QObject::connect(&session_, &Session::changed, action, follow);
    QObject::connect(action, &QAction::triggered, action, follow);
    return action;
}

void Menus::addRecent() {
    QMenu* recent = menu_->addMenu("Open &recent");
    QObject::connect(menu_, &QMenu::aboutToShow, recent, [recent, &w = window_] {
        recent->clear();
        for (const QString& path : Opener::recentPaths())
            recent->addAction(QString(path).replace('&', "&&"), [&w, path] { w.opener().open({path}); });
        recent->setEnabled(!recent->isEmpty());
    });
}

void Menus::addFile() {
    MainWindow& w = window_;
    const auto open = [&w](const QStringList& paths) { w.opener().open(paths); };
    const auto load = [&w](const QStringList& paths) { w.opener().loadSettings(paths.value(0)); };
    const QString json = "Recipes and sessions (*.json)";
    begin("&File");
    add({"&Open…", QKeySequence::Open, "folder", "Open", false},
        [&w, open] { askToOpen(&w, "Open", imageFilter(), true, open); });
    add({"Open a &folder…", {"Ctrl+Shift+O"}, {}, {}, false},
        [&w, open] { askForFolder(&w, "Open", [open](const QString& path) { open({path}); }); });
    addRecent();
    add({"Sample &photographs", {}, "photo", {}, false}, [&w] { w.opener().openSamples(samplePhotographs); });
    add({"&Test patterns", {}, "pattern", {}, false}, [&w] { w.opener().openSamples(samplePatterns); });
    menu_->addSeparator();
    add({"&Export this image…", {"Ctrl+E"}, "export", "Export"}, [&w] { exportCurrent(w); });
    add({"Export &all…", {"Ctrl+Shift+E"}}, [&w] { newExportAllDialog(w.session(), w.exporter(), &w)->open(); });
    add({"Save fi&gure…"}, [&w] {
        askToSave(&w, "Save figure", "figure", {"PNG (*.png)", "SVG (*.svg)", "PDF (*.pdf)"}, true,
                  [&w](const QString& path, int) {
                      if (Figure::canSave(path))
                          w.exporter().saveFigure(path);
                      else
                          Q_EMIT w.session().noticed({"A figure's name must end in .png, .svg or .pdf."});
                  });
    });
    menu_->addSeparator();
    add({"&Load recipe…", {}, {}, {}, false}, [&w, load, json] { askToOpen(&w, "Load recipe", json, false, load); });
    add({"Load settings from &image…", {}, {}, {}, false},
        [&w, load] { askToOpen(&w, "Load settings", "Exports (*.png *.tif *.tiff)", false, load); });
    add({"Save re&cipe…", {}, {}, {}, false}, [&w, json] {
        askToSave(&w, "Save recipe", "recipe", {json}, true,
                  [&w](const QString& path, int) { w.exporter().saveRecipe(path); });
    });
    menu_->addSeparator();
    add({"Open sessio&n…", {}, {}, {}, false}, [&w, load, json] { askToOpen(&w, "Open session", json, false, load); });
    add({"&Save session…", QKeySequence::Save}, [&w, json] {
        askToSave(&w, "Save session", "session", {json}, true,
                  [&w](const QString& path, int) { w.exporter().saveSession(path); });
    });
    menu_->addSeparator();
    add({"&Quit", {"Ctrl+Q"}, {}, {}, false}, [&w] { w.close(); });
}

void Menus::addEdit() {
    MainWindow& w = window_;
    QUndoStack* stack = &session_.undoStack();
    begin("&Edit");
    QAction* undo = add({"&Undo", QKeySequence::Undo, {}, {}, false}, [stack] { stack->undo(); });
    QAction* redo = add({"&Redo", {}, {}, {}, false}, [stack] { stack->redo(); });
    redo->setShortcuts(QKeySequence::Redo);
    undo->setEnabled(false);
    redo->setEnabled(false);
    QObject::connect(stack, &QUndoStack::canUndoChanged, undo, &QAction::setEnabled);
    QObject::connect(stack, &QUndoStack::canRedoChanged, redo, &QAction::setEnabled);
    add({"Reset &settings", {}, {}, {}, false},
        [&w] { w.session().setRecipe(Recipe(w.session().recipe().method().name)); });
    menu_->addSeparator();
    add({"&Paste image", QKeySequence::Paste, {}, {}, false}, [&w] {
        if (const QMimeData* data = QGuiApplication::clipboard()->mimeData())
            w.opener().open(*data);
    });
    add({"&Copy figure", QKeySequence::Copy}, [&w] { w.exporter().copyFigure(); });
    add({"Copy as co&mmand", {"Ctrl+Shift+C"}}, [&w] { copyCommand(w.session()); });
    menu_->addSeparator();
    w.list().addAction(add({"Remove from the &list", QKeySequence::Delete}, [&w] { w.list().removeSelected(); }));
    w.list().addAction(add({"Remove &all"}, [&w] {
        w.list().selectAll();
        w.list().removeSelected();
    }));
}

void Menus::addThemes() {
    QMenu* themes = menu_->addMenu("&Theme");
    auto* group = new QActionGroup(themes);
    for (const QString name : {"System", "Light", "Dark"}) {
        QAction* action = group->addAction(themes->addAction(name, [key = name.toLower()] {
            QSettings().setValue("theme", key);
            applyTheme(key);
        }));
        action->setCheckable(true);
        action->setChecked(QSettings().value("theme", "system") == name.toLower());
    }
}

void Menus::addView() {
    MainWindow& w = window_;
    const auto change = [&s = session_](const std::function<void(View&)>& how) {
        return [&s, how] { s.changeView(how); };
    };
    begin("&View");
    tools_->addSeparator();
    const std::array<Entry, 4> comparisons{{{"&Side by side", {"1"}, "side-by-side", "Side by side"},
                                            {"&Wipe", {"2"}, "wipe", "Wipe"},
                                            {"&Difference", {"3"}, "difference", "Difference"},
                                            {"Sw&eep", {"4"}, "sweep", "Sweep"}}};
    for (int index = 0; const Entry& entry : comparisons) {
        const auto comparison = static_cast<Comparison>(index++);
        addSwitch(
            entry, [=](const Workspace& now) { return now.view.comparison == comparison; },
            change([=](View& view) { view.comparison = comparison; }));
    }
    menu_->addSeparator();
    tools_->addSeparator();
    add({"&Fit", {"F"}, "fit", "Fit"}, change([](View& view) { view.camera = {}; }));
    add({"&Actual pixels", {"Ctrl+1"}, "actual", "100%"},
        change([](View& view) { view.camera = {1, view.pin.value_or(view.camera.centre)}; }));
    add({"Zoom &in", QKeySequence::ZoomIn}, [&w] { w.canvas().zoomBy(2); });
    add({"Zoom &out", QKeySequence::ZoomOut}, [&w] { w.canvas().zoomBy(0.5); });
    menu_->addSeparator();
    tools_->addSeparator();
    addSwitch(
        {"&Histograms", {"H"}, "histogram", "Histograms"}, [](const Workspace& now) { return now.view.histograms; },
        change([](View& view) { view.histograms = !view.histograms; }));
    addSwitch(
        {"&Pin these settings on the left", {"P"}, "pin", "Pin settings"},
        [](const Workspace& now) { return now.pinned || now.reference; },
        [&s = session_] {
            s.setPinned(s.workspace().pinned || s.workspace().reference ? std::nullopt : std::optional(s.recipe()));
        });
    add({"E&xplain the middle pixel", {"I"}}, change([](View& view) { view.pin = view.camera.centre; }));
    add({"&Line profile across the middle", {"L"}},
        change([](View& view) { view.profile = {0, view.camera.centre.y(), 1, view.camera.centre.y()}; }));
    add({"&Clear pixel, line and channel", {"Esc"}}, change([](View& view) {
            view.pin.reset();
            view.profile.reset();
            view.channel = -1;
        }));
    menu_->addSeparator();
    addThemes();
}

void Menus::addTools() {
    MainWindow& w = window_;
    begin("&Tools");
    add({"Python &code…", {}, {}, {}, false}, [&w] { newCodeDialog(w.session(), &w)->show(); });
    add({"&LRN in each framework…", {}, {}, {}, false}, [&w] { newTranslatorDialog(w.session(), &w)->show(); });
    add({"Compare with &reference output…"}, [&w] {
        askToOpen(&w, "Reference output for this image", imageFilter(), false,
                  [&w](const QStringList& paths) { newIdentifyDialog(w.session(), paths.value(0), &w)->show(); });
    });
    add({"Ro&bustness…"}, [&w] { newRobustnessDialog(w.session(), &w)->show(); });
}

void Menus::addHelp() {
    MainWindow& w = window_;
    begin("&Help");
    add({"&Shortcuts", {"F1"}, {}, {}, false}, [&w] { newShortcutsDialog(&w)->show(); });
    add({"&About", {}, {}, {}, false}, [&w] { newAboutDialog(&w)->show(); });
}

} // namespace

void addMenus(MainWindow& window) {
    Menus menus(window);
    menus.addFile();
    menus.addEdit();
    menus.addView();
    menus.addTools();
    menus.addHelp();
}

} // namespace normscope
