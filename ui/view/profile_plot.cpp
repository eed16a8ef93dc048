#include "ui/view/profile_plot.h"

#include "ui/theme.h"
#include "ui/view/legend.h"
#include "ui/view/sheet_layout.h"

#include <cmath>

namespace normscope {
namespace {

void paintProfile(QPainter& painter, const QRect& area, const PaneFrame& pane, const QPalette& palette) {
    const Span channels = pane.channel >= 0 ? Span{pane.channel, 1} : Span{0, std::min(pane.shape.channels, 8)};
    Extent extent;
    for (const std::vector<float>& step : pane.profile)
        extent.add(extentOf(step.data() + channels.first, channels.count));
    painter.setPen(palette.mid().color());
    painter.drawRect(area);
    if (extent.isEmpty())
        return;

    const QRectF plot = area.adjusted(1, 16, -1, -16);
    const double span = static_cast<double>(extent.greatest) - extent.least;
    const auto pointOf = [&](std::size_t step, int channel) {
        const double share = span > 0 ? (pane.profile[step][channel] - extent.least) / span : 0.5;
        return QPointF(plot.x() +
                           plot.width() * static_cast<double>(step) / static_cast<double>(pane.profile.size() - 1),
                       plot.bottom() - share * plot.height());
    };
    for (int c = channels.first; c < channels.end(); ++c) {
        QList<QLineF> lines;
        for (std::size_t step = 1; step < pane.profile.size(); ++step)
            if (std::isfinite(pane.profile[step - 1][c]) && std::isfinite(pane.profile[step][c]))
                lines.append({pointOf(step - 1, c), pointOf(step, c)});
        painter.setPen(QPen(channelColour(c, pane.shape.channels, palette), 0));
        painter.drawLines(lines);
    }
    painter.setPen(quietColour(palette));
    const QRect labels = area.adjusted(4, 2, -4, -2);
    painter.drawText(labels, Qt::AlignTop, roundedText(extent.greatest));
    painter.drawText(labels, Qt::AlignBottom, roundedText(extent.least));
    painter.drawText(labels, Qt::AlignBottom | Qt::AlignRight,
                     QString("%1 points%2 · Esc clears")
                         .arg(pane.profile.size())
                         .arg(channels.count == 8 ? " of the first 8 channels" : ""));
}

} // namespace

ProfilePlot::ProfilePlot(Session& session) : session_(session) {
    setAccessibleName("Line profile");
    setFixedHeight(130);
    hide();
    connect(&session, &Session::frameChanged, this, [this] {
        setVisible(session_.frame()->request.profile.has_value());
        update();
    });
}

void ProfilePlot::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setFont(smallFont(font()));
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<PaneFrame>& panes = session_.frame()->panes;
    constexpr int margin = SheetLayout::margin;
    const std::vector<QRect> cells =
        gridCells(static_cast<int>(panes.size()), 2, rect().adjusted(margin, 2, -margin, -margin), margin);
    for (std::size_t pane = 0; pane < panes.size(); ++pane)
        paintProfile(painter, cells[pane], panes[pane], palette());
}

} // namespace normscope
