#include "core/analysis/spelling.h"
#include "ui/menus/menus.h"
#include "ui/panels/input_list.h"

#include <QClipboard>
#include <QGuiApplication>

namespace normscope {
namespace {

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

} // namespace

void addEditMenu(MenuBuilder& menus) {
    MainWindow& w = menus.window();
    QUndoStack* stack = &w.session().undoStack();
    menus.begin("&Edit");
    QAction* undo = menus.add({"&Undo", QKeySequence::Undo, {}, {}, false}, [stack] { stack->undo(); });
    QAction* redo = menus.add({"&Redo", {}, {}, {}, false}, [stack] { stack->redo(); });
    redo->setShortcuts(QKeySequence::Redo);
    undo->setEnabled(false);
    redo->setEnabled(false);
    QObject::connect(stack, &QUndoStack::canUndoChanged, undo, &QAction::setEnabled);
    QObject::connect(stack, &QUndoStack::canRedoChanged, redo, &QAction::setEnabled);
    menus.add({"Reset &settings", {}, {}, {}, false},
              [&w] { w.session().setRecipe(Recipe(w.session().recipe().method().name)); });
    menus.separate();
    menus.add({"&Paste image", QKeySequence::Paste, {}, {}, false}, [&w] {
        if (const QMimeData* data = QGuiApplication::clipboard()->mimeData())
            w.opener().open(*data);
    });
    menus.add({"&Copy figure", QKeySequence::Copy}, [&w] { w.exporter().copyFigure(); });
    menus.add({"Copy as co&mmand", {"Ctrl+Shift+C"}}, [&w] { copyCommand(w.session()); });
    menus.separate();
    w.list().addAction(menus.add({"Remove from the &list", QKeySequence::Delete}, [&w] { w.list().removeSelected(); }));
    w.list().addAction(menus.add({"Remove &all"}, [&w] {
        w.list().selectAll();
        w.list().removeSelected();
    }));
}

} // namespace normscope
