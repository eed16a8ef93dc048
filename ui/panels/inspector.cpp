#include "ui/panels/inspector.h"

#include "ui/theme.h"
#include "ui/view/legend.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QTimer>

#include <cmath>

namespace normscope {
namespace {

constexpr int captionHeight = 15;

void paintBars(QPainter& painter, const QRect& area, const QString& title, const std::vector<float>& values, int chosen,
               const QPalette& palette) {
    const int channels = static_cast<int>(values.size());
    Extent extent = extentOf(values.data(), channels);
    extent.add({0, 0});
    const QRectF plot = area.adjusted(0, captionHeight, 0, -2);
    const double width = plot.width() / channels;
    const double gap = std::max(width / 8, (width - 44) / 2);
    const auto yOf = [&](double value) {
        return plot.bottom() -
               (value - extent.least) / std::max(1e-30, 0.0 + extent.greatest - extent.least) * plot.height();
    };
    for (int c = 0; c < channels; ++c)
        if (std::isfinite(values[c]))
            painter.fillRect(QRectF(QPointF(plot.x() + c * width + gap, yOf(0)),
                                    QPointF(plot.x() + (c + 1) * width - gap, yOf(values[c])))
                                 .normalized(),
                             c == chosen && channels != 3 ? palette.highlight().color()
                                                          : channelColour(c, channels, palette));
    painter.setPen(quietColour(palette));
    painter.drawLine(QPointF(plot.left(), yOf(0)), QPointF(plot.right(), yOf(0)));
    painter.drawText(area, Qt::AlignLeft, title);
    QStringList numbers;
    for (int c = 0; channels <= 4 && c < channels; ++c)
        numbers << roundedText(values[c]);
    painter.drawText(area, Qt::AlignRight,
                     channels <= 4 ? numbers.join("   ")
                                   : roundedText(extent.least) + " … " + roundedText(extent.greatest));
}

} // namespace

ChannelBars::ChannelBars(Session& session) : session_(session) {
    setAccessibleName("Channels of the pinned pixel");
    setToolTip("The shaded channels are the window. Click a channel to explain it.");
    setFocusPolicy(Qt::StrongFocus);
    setFixedHeight(104);
}

void ChannelBars::paintEvent(QPaintEvent*) {
    const std::optional<Inspection>& inspection = session_.frame()->inspection;
    if (!inspection)
        return;
    QPainter painter(this);
    painter.setFont(smallFont(font()));
    const double step = width() / static_cast<double>(inspection->after.size());
    const Span window = inspection->explanation.channels;
    QColor shade = palette().highlight().color();
    shade.setAlpha(hasFocus() ? 70 : 40);
    const std::vector<QRect> halves = gridCells(2, 1, rect(), 2);
    for (const QRect& half : halves)
        painter.fillRect(
            QRectF(window.first * step, half.y() + captionHeight, window.count * step, half.height() - captionHeight),
            shade);
    paintBars(painter, halves[0], "before", inspection->before, inspection->channel, palette());
    paintBars(painter, halves[1], "after", inspection->after, inspection->channel, palette());
    painter.fillRect(QRectF(inspection->channel * step, height() - 2, step, 2), palette().highlight());
}

void ChannelBars::choose(const std::function<int(const Inspection&)>& channel) {
    if (const FramePtr frame = session_.frame(); frame->inspection) {
        const int chosen =
            std::clamp(channel(*frame->inspection), 0, static_cast<int>(frame->inspection->after.size()) - 1);
        session_.changeView([&](View& view) { (view.channel >= 0 ? view.channel : view.pinnedChannel) = chosen; });
    }
}

void ChannelBars::mousePressEvent(QMouseEvent* event) {
    choose([&](const Inspection& shown) {
        return static_cast<int>(event->position().x() * static_cast<double>(shown.after.size()) / width());
    });
}

void ChannelBars::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right)
        return QWidget::keyPressEvent(event);
    choose([&](const Inspection& shown) { return shown.channel + (event->key() == Qt::Key_Left ? -1 : 1); });
}

Inspector::Inspector(Session& session) : session_(session), steps_(new QLabel), bars_(new ChannelBars(session)) {
    steps_->setObjectName("steps");
    steps_->setTextFormat(Qt::RichText);
    steps_->setWordWrap(true);
    steps_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // Outside any layout, where each new text would lay out the whole panel several times over.
    steps_->setParent(new QWidget);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(steps_->parentWidget());
    column->addWidget(bars_);
    // Laying out the text would slow every frame of a drag, and nobody reads that fast.
    auto* soon = new QTimer(this);
    soon->setSingleShot(true);
    soon->callOnTimeout(this, &Inspector::showInspection);
    connect(&session, &Session::frameChanged, this, [this, soon] {
        if (session_.frame()->settled)
            showInspection();
        else if (!soon->isActive())
            soon->start(100);
    });
    showInspection();
}

void Inspector::resizeEvent(QResizeEvent*) {
    showText(steps_->text());
}

void Inspector::showText(const QString& html) {
    steps_->setText(html);
    steps_->resize(width(), steps_->heightForWidth(width()));
    steps_->parentWidget()->setFixedHeight(steps_->height());
}

void Inspector::showInspection() {
    const std::optional<Inspection>& inspection = session_.frame()->inspection;
    bars_->setVisible(inspection.has_value());
    bars_->update();
    if (!inspection)
        return showText("Click a pixel to see how its value comes about.");
    const int channels = static_cast<int>(inspection->after.size());
    QString html = QString("Pixel (%1, %2)%3<table cellspacing=2 width=100%>")
                       .arg(inspection->pixel.x())
                       .arg(inspection->pixel.y())
                       .arg(channels > 1 ? ", channel " + channelName(inspection->channel, channels) : "");
    for (const Step& step : inspection->explanation.steps) {
        const bool last = &step == &inspection->explanation.steps.back();
        html +=
            QString("<tr><td style='padding-right: 5px'><i>%1</i></td><td width=100%>%2=&nbsp;%3</td></tr>")
                .arg(step.name.toHtmlEscaped(), step.working.isEmpty() ? "" : "= " + step.working.toHtmlEscaped() + ' ',
                     last ? "<b>" + roundedText(step.value, 7) + "</b>" : roundedText(step.value, 6));
    }
    showText(html + "</table>");
}

} // namespace normscope
