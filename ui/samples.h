#pragma once

#include <QStringList>

namespace normscope {

/// Both put files of one size into the user's data folder, so that sessions and commands can name them.
QStringList samplePhotographs();
QStringList samplePatterns();

/// Where images that arrive without a file are kept.
QString dataPath(const QString& name);

} // namespace normscope
