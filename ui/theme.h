#pragma once

#include <QColor>
#include <QIcon>
#include <QPalette>

namespace normscope {

/// "system", "light" or "dark", for the whole application.
void applyTheme(const QString& name);

QPalette lightPalette();

/// One of our line icons, in the text colour of the moment.
QIcon iconNamed(const QString& name);

/// For remarks and axes: legible, but quieter than text.
QColor quietColour(const QPalette& palette);
QColor errorColour(const QPalette& palette);
/// Red, green or blue among three channels; otherwise neutral.
QColor channelColour(int channel, int channels, const QPalette& palette);
QString channelName(int channel, int channels);

/// Users' text as a tooltip that shows it as it is.
QString plainTip(const QString& text);

} // namespace normscope
