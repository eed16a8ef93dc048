#pragma once

#include "ui/exporter.h"

#include <QDialog>

// Each makes a dialog for the caller to show.
namespace normscope {

QDialog* newExportAllDialog(const Session& session, Exporter& exporter, QWidget* parent);
QDialog* newCodeDialog(Session& session, QWidget* parent);
QDialog* newTranslatorDialog(Session& session, QWidget* parent);
QDialog* newRobustnessDialog(Session& session, QWidget* parent);
/// Also puts the error map against `reference` on view.
QDialog* newIdentifyDialog(Session& session, const QString& reference, QWidget* parent);
QDialog* newShortcutsDialog(QWidget* window);
QDialog* newAboutDialog(QWidget* parent);

} // namespace normscope
