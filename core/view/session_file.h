#pragma once

#include "core/view/workspace.h"

#include <QDir>
#include <QJsonObject>

namespace normscope {

/// Files are named relative to the session's folder, so the two can move together.
void saveSession(const Workspace& workspace, const QString& path);

/// Does not open the images: one that is missing stays in the list. Throws an Error that names any other fault,
/// except that statistics that cannot be read are reported in `problems`, and left to be fitted again.
Workspace sessionFrom(const QJsonObject& json, const QDir& folder, QStringList& problems);

bool isSession(const QJsonObject& json);

} // namespace normscope
