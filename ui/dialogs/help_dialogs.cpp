#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/tool_dialog.h"
#include "ui/panels/widgets.h"

#include <QAction>
#include <QCoreApplication>

namespace normscope {

QDialog* newShortcutsDialog(QWidget* window) {
    std::vector<std::pair<QString, QString>> entries{{"Wheel", "Zoom at the cursor"},
                                                     {"Drag", "Pan"},
                                                     {"Click", "Explain a pixel, or enlarge a map"},
                                                     {"Shift+drag", "Draw a line profile"},
                                                     {"Double-click", "Reset a slider"},
                                                     {"Hold Space", "Show the original"},
                                                     {"Up, Down", "Previous or next image"},
                                                     {"Left, Right", "Previous or next page or channel"},
                                                     {"Shift+arrows", "Pan"},
                                                     {"Alt+arrows", "Move the pinned pixel"}};
    for (const QAction* action : window->findChildren<QAction*>())
        if (!action->shortcut().isEmpty())
            entries.emplace_back(action->shortcut().toString(QKeySequence::NativeText),
                                 action->text().remove('&').remove(u'…'));

    const std::size_t rows = (entries.size() + 1) / 2;
    QString html = "<table cellspacing=5>";
    for (std::size_t row = 0; row < rows; ++row) {
        html += "<tr>";
        for (std::size_t index = row; index < entries.size(); index += rows)
            html += QString("<td align=right><b>%1</b></td><td>&nbsp;%2 &nbsp;&nbsp;&nbsp;</td>")
                        .arg(entries[index].first, entries[index].second);
        html += "</tr>";
    }
    auto* dialog = new ToolDialog("Shortcuts", window);
    dialog->add(new QLabel(html + "</table>"));
    return dialog;
}

QDialog* newAboutDialog(QWidget* parent) {
    auto* dialog = new ToolDialog("About Normscope", parent);
    dialog->add(
        newText("Normscope " + QCoreApplication::applicationVersion() +
                ", an explorer of image normalization, after Dibya Prakash Das's article “Visualizing Different "
                "Normalization Techniques”.\n\n"
                "The sample photographs come from scikit-image: astronaut and galaxies by NASA, and rocket by SpaceX "
                "(public domain); "
                "cat by Stefan van der Walt, coffee by Rachel Michetti, and retina by Mikael Häggström (CC0)."));
    dialog->resize(460, 0);
    return dialog;
}

} // namespace normscope
