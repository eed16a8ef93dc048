#include "ui/panels/welcome.h"

#include "ui/panels/widgets.h"
#include "ui/theme.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace normscope {

Welcome::Welcome(const QList<QAction*>& offers) {
    auto* logo = new QLabel;
    logo->setPixmap(iconNamed("normscope").pixmap(QSize(72, 72), devicePixelRatio()));
    auto* heading = new QLabel("Drop images or a folder here");
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.8);
    heading->setFont(large);
    QLabel* formats = newText("Photographs, microscopy stacks and .npy tensors. What you see is what you export.");
    formats->setForegroundRole(QPalette::PlaceholderText);

    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (QAction* offer : offers) {
        auto* button = new QPushButton(offer->icon(), offer->iconText());
        button->setMinimumHeight(34);
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, offer, &QAction::trigger);
    }
    buttons->addStretch();

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(40, 40, 40, 40);
    column->setSpacing(12);
    column->addStretch();
    for (QLabel* label : {logo, heading, formats}) {
        label->setAlignment(Qt::AlignCenter);
        column->addWidget(label);
    }
    column->addSpacing(12);
    column->addLayout(buttons);
    column->addStretch();
}

void Welcome::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(palette().color(QPalette::Disabled, QPalette::Text), 1, Qt::DashLine));
    painter.drawRoundedRect(QRectF(rect()).adjusted(20.5, 20.5, -20.5, -20.5), 12, 12);
}

} // namespace normscope
