#include "core/analysis/spelling.h"
#include "core/methods/lrn.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/tool_dialog.h"
#include "ui/panels/widgets.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>

namespace normscope {

QDialog* newTranslatorDialog(Session& session, QWidget* parent) {
    auto* dialog = new ToolDialog("LRN in each framework", parent);
    dialog->add(newText("Each line gives the result on view. They follow the sliders."));
    for (int index = 0; const Spelling& framework : spellingsOf({})) {
        auto* line = new QLineEdit;
        auto* copy = new QPushButton("Copy");
        line->setObjectName(framework.framework);
        line->setAccessibleName(framework.framework);
        line->setReadOnly(true);
        copy->setAccessibleName("Copy for " + framework.framework);
        QWidget* row = newRow(framework.framework, line);
        row->layout()->addWidget(copy);
        dialog->add(row);

        const auto follow = [=, &session, which = index++] {
            const Recipe& recipe = session.recipe();
            const Spelling spelling = recipe.method().name == "lrn"
                                          ? spellingsOf(lrnFormOf(recipe.values()))[which]
                                          : Spelling{{}, "The method on view is not LRN.", false};
            line->setText(spelling.exists ? spelling.text : "");
            line->setPlaceholderText(spelling.exists ? "" : "None. " + spelling.text);
            line->setCursorPosition(0);
            copy->setEnabled(spelling.exists);
        };
        follow();
        QObject::connect(&session, &Session::changed, dialog, follow);
        QObject::connect(copy, &QPushButton::clicked, dialog,
                         [line] { QGuiApplication::clipboard()->setText(line->text()); });
    }
    dialog->resize(820, 0);
    return dialog;
}

} // namespace normscope
