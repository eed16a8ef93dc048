#pragma once

#include <QWidget>

namespace normscope {

/// Asks for a file to save to, starting in the folder last used. `chosen` gets its path and the index of its filter.
/// A name without an extension gets the filter's.
void askToSave(QWidget* parent, const QString& title, const QString& name, const QStringList& filters,
               bool confirmReplacing, const std::function<void(const QString& path, int filter)>& chosen);
void askToOpen(QWidget* parent, const QString& title, const QString& filter, bool several,
               const std::function<void(const QStringList& paths)>& chosen);
void askForFolder(QWidget* parent, const QString& title, const std::function<void(const QString& path)>& chosen);

/// Every kind of image that we read.
QString imageFilter();

} // namespace normscope
