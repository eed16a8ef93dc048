#include "ui/dialogs/file_dialogs.h"

#include "core/io/reader.h"

#include <QFileDialog>
#include <QSettings>

namespace normscope {
namespace {

QFileDialog* newDialog(QWidget* parent, const QString& title, const std::function<void(const QFileDialog&)>& accepted) {
    auto* dialog = new QFileDialog(parent, title, QSettings().value("folder").toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        QSettings().setValue("folder", dialog->directory().path());
        accepted(*dialog);
    });
    return dialog;
}

QString suffixOf(const QString& filter) {
    return filter.section("*.", 1, 1).section(')', 0, 0).trimmed();
}

} // namespace

void askToSave(QWidget* parent, const QString& title, const QString& name, const QStringList& filters,
               bool confirmReplacing, const std::function<void(const QString&, int)>& chosen) {
    QFileDialog* dialog = newDialog(parent, title, [=](const QFileDialog& done) {
        chosen(done.selectedFiles().value(0),
               static_cast<int>(std::max<qsizetype>(0, filters.indexOf(done.selectedNameFilter()))));
    });
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite, !confirmReplacing);
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix(suffixOf(filters[0]));
    dialog->selectFile(name + '.' + suffixOf(filters[0]));
    QObject::connect(dialog, &QFileDialog::filterSelected,
                     [dialog](const QString& filter) { dialog->setDefaultSuffix(suffixOf(filter)); });
    dialog->open();
}

void askToOpen(QWidget* parent, const QString& title, const QString& filter, bool several,
               const std::function<void(const QStringList&)>& chosen) {
    QFileDialog* dialog = newDialog(parent, title, [=](const QFileDialog& done) { chosen(done.selectedFiles()); });
    dialog->setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    dialog->setNameFilters({filter, "All files (*)"});
    dialog->open();
}

void askForFolder(QWidget* parent, const QString& title, const std::function<void(const QString&)>& chosen) {
    QFileDialog* dialog =
        newDialog(parent, title, [=](const QFileDialog& done) { chosen(done.selectedFiles().value(0)); });
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

QString imageFilter() {
    return "Images (*." + imageExtensions().join(" *.") + ')';
}

} // namespace normscope
