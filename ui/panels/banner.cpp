#include "ui/panels/banner.h"

#include "ui/panels/widgets.h"
#include "ui/theme.h"

#include <QBoxLayout>
#include <QPainter>

namespace normscope {

Banner::Banner() : text_(newText()), remedy_(new QPushButton) {
    auto* dismiss = new QToolButton;
    dismiss->setIcon(iconNamed("dismiss"));
    dismiss->setAccessibleName("Dismiss");
    dismiss->setAutoRaise(true);
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(12, 4, 6, 4);
    line->addWidget(text_, 1);
    line->addWidget(remedy_);
    line->addWidget(dismiss);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    connect(remedy_, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(apply_, [] {})();
    });
    hide();
}

void Banner::post(const Notice& notice) {
    text_->setText(notice.text);
    remedy_->setText(notice.remedy);
    remedy_->setVisible(!notice.remedy.isEmpty());
    apply_ = notice.apply;
    setVisible(!notice.text.isEmpty());
}

void Banner::paintEvent(QPaintEvent*) {
    QColor tint = palette().highlight().color();
    tint.setAlpha(40);
    QPainter(this).fillRect(rect(), tint);
}

} // namespace normscope
