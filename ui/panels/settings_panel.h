#pragma once

#include "ui/session.h"

#include <QScrollArea>

namespace normscope {

/// The column beside the pictures: the method, then the folding Pixel, Input and Display sections.
class SettingsPanel : public QScrollArea {
    Q_OBJECT
public:
    explicit SettingsPanel(Session& session);

    QSize sizeHint() const override { return {336, 400}; }
    void reveal(const QString& key);
};

} // namespace normscope
