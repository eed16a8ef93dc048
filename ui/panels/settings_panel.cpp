#include "ui/panels/settings_panel.h"

#include "ui/panels/display_panel.h"
#include "ui/panels/inspector.h"
#include "ui/panels/method_panel.h"
#include "ui/panels/parameter_row.h"

#include <QTimer>

namespace normscope {

SettingsPanel::SettingsPanel(Session& session) {
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(12, 12, 12, 12);
    column->addWidget(new MethodPanel(session));

    // The input scale decides how much LRN does, so it never folds away.
    auto* preparation = new QWidget;
    auto* rows = new QVBoxLayout(preparation);
    rows->setContentsMargins({});
    for (const Parameter& parameter : preparationParameters())
        (parameter.key == "input-scale" ? column : rows)->addWidget(new ParameterRow(session, parameter));
    auto* pixel = new Section("Pixel", new Inspector(session));
    column->addWidget(pixel);
    column->addWidget(new Section("Input", preparation));
    column->addWidget(new Section("Display", new DisplayPanel(session)));
    column->addStretch();

    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(310);
    connect(&session, &Session::frameChanged, this, [this, &session, pixel, pin = std::optional<QPointF>()]() mutable {
        if (std::exchange(pin, session.frame()->request.pin) == session.frame()->request.pin || !pin)
            return;
        pixel->setOpen(true);
        QTimer::singleShot(50, this, [this, pixel] { ensureWidgetVisible(pixel, 0, 0); }); // Once it has its size.
    });
}

void SettingsPanel::reveal(const QString& key) {
    auto* row = findChild<ParameterRow*>(key);
    for (QWidget* parent = row; parent; parent = parent->parentWidget())
        if (auto* section = dynamic_cast<Section*>(parent))
            section->setOpen(true);
    if (auto* field = row->findChild<QLineEdit*>()) {
        field->setFocus();
        field->selectAll();
    }
    QTimer::singleShot(50, row, [this, row] { ensureWidgetVisible(row); });
}

} // namespace normscope
