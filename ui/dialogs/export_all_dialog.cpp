#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/dialogs/tool_dialog.h"
#include "ui/panels/widgets.h"

#include <QPushButton>

namespace normscope {

QDialog* newExportAllDialog(const Session& session, Exporter& exporter, QWidget* parent) {
    auto* dialog = new ToolDialog("Export all", parent);
    QComboBox* format = newChoice("format");
    for (const Format& each : formats())
        format->addItem(each.title, each.name);
    format->setCurrentText(defaultFormat(session.recipe().method()).title);
    dialog->add(newText("Writes the result for every open image. Pictures are stretched to the display range; TIFF and "
                        ".npy keep the exact numbers."));
    dialog->add(newRow("Format", format));
    dialog
        ->addButton("Choose a folder…",
                    [=, &exporter] {
                        askForFolder(parent, "Export into",
                                     [&exporter, name = format->currentData().toString()](const QString& folder) {
                                         exporter.exportAll(folder, formatNamed(name));
                                     });
                        dialog->accept();
                    })
        ->setDefault(true);
    dialog->resize(400, 0);
    return dialog;
}

} // namespace normscope
