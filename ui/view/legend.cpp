#include "ui/view/legend.h"

#include "ui/theme.h"
#include "ui/view/sheet_layout.h"

namespace normscope {
namespace {

struct Series {
    QString name;
    int channel;
    ChannelSummary summary;
};

std::vector<Series> seriesOf(const PaneFrame& pane) {
    const int channels = static_cast<int>(pane.summary.size());
    std::vector<Series> series;
    if (channels > 3 && pane.channel < 0) {
        series.push_back({"all", 0, {}});
        for (const ChannelSummary& each : pane.summary)
            series[0].summary.add(each);
    }
    for (int c = 0; c < channels; ++c)
        if (pane.channel < 0 ? channels <= 3 : c == pane.channel)
            series.push_back({channels == 1 ? "" : channelName(c, channels), c, pane.summary[c]});
    return series;
}

void paintHistogram(QPainter& painter, const QRect& area, const PaneFrame& pane, const QPalette& palette) {
    const std::vector<Series> series = seriesOf(pane);
    // The end bins also hold all that is clipped, and would flatten the rest.
    std::int64_t tallest = 1;
    for (const Series& each : series)
        tallest =
            std::max(tallest, *std::max_element(each.summary.histogram.begin() + 1, each.summary.histogram.end() - 1));
    for (const Series& each : series) {
        QColor colour = channelColour(each.channel, pane.shape.channels, palette);
        colour.setAlphaF(series.size() > 1 ? 0.5F : 0.8F);
        const auto edge = [&](int bin) { return area.x() + bin * area.width() / 256; };
        for (int bin = 0; bin < 256; ++bin) {
            const double share =
                static_cast<double>(std::min(each.summary.histogram[bin], tallest)) / static_cast<double>(tallest);
            const int height = static_cast<int>(std::ceil(share * area.height()));
            painter.fillRect(edge(bin), area.bottom() + 1 - height, edge(bin + 1) - edge(bin), height, colour);
        }
    }
}

void paintBar(QPainter& painter, const QRect& area, const PaneFrame& pane, const QPalette& palette) {
    const QRect bar(area.x(), area.y() + 3, area.width(), 6);
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    for (int level = 0; level < 256; level += 15)
        gradient.setColorAt(level / 255.0, paletteOf(pane.colours)[level]);
    painter.fillRect(bar, gradient);
    painter.setPen(QPen(palette.mid(), 0));
    painter.drawRect(QRectF(bar));
    painter.setPen(quietColour(palette));
    const QRect labels = area.adjusted(0, 10, 0, 0);
    painter.drawText(labels, Qt::AlignLeft, roundedText(pane.range.low));
    painter.drawText(labels, Qt::AlignRight, roundedText(pane.range.high));
    if (area.width() > 220)
        painter.drawText(labels, Qt::AlignHCenter, roundedText((pane.range.low + pane.range.high) / 2));
}

void paintTable(QPainter& painter, const QRect& area, const PaneFrame& pane, const QPalette& palette) {
    constexpr int rowHeight = 15;
    constexpr int nameWidth = 22;
    const QList<QStringList> table = statisticsTable(pane);
    const int width = (area.width() - nameWidth) / 6;
    for (int row = 0; row < table.size(); ++row) {
        painter.setPen(row == 0 || pane.summaryIsSampled ? quietColour(palette) : palette.text().color());
        const int y = area.y() + 4 + row * rowHeight;
        painter.drawText(QRect(area.x(), y, 2 * nameWidth, rowHeight), Qt::AlignLeft, table[row][0]);
        for (int column = 1; column < table[row].size(); ++column)
            painter.drawText(QRect(area.right() + 1 - (7 - column) * width, y, width, rowHeight),
                             Qt::AlignRight | Qt::TextDontClip, table[row][column]);
    }
}

} // namespace

QList<QStringList> statisticsTable(const PaneFrame& pane) {
    QList<QStringList> table{{pane.summaryIsSampled ? "≈" : "", "min", "max", "mean", "std", "clipped", "NaN, ∞"}};
    for (const auto& [name, channel, summary] : seriesOf(pane)) {
        const auto number = [empty = summary.extent.isEmpty()](double value) {
            return empty ? "–"
                         : roundedText(value, std::abs(value) < 1e-3  ? 2
                                              : std::abs(value) < 0.1 ? 3
                                                                      : 4); // Its zeros take room.
        };
        const auto count = [&](std::int64_t value) { return pane.summaryIsSampled ? "…" : QString::number(value); };
        table.append({name, number(summary.extent.least), number(summary.extent.greatest), number(summary.moments.mean),
                      number(summary.moments.deviation()), count(summary.clipped), count(summary.nonFinite)});
    }
    return table;
}

void paintLegend(QPainter& painter, const QRect& area, const PaneFrame& pane, bool histograms,
                 const QPalette& palette) {
    painter.save();
    painter.setFont(smallFont(painter.font()));
    const int above = histograms ? SheetLayout::histogramHeight : 0;
    paintBar(painter, {area.x(), area.y() + above, area.width(), SheetLayout::barHeight}, pane, palette);
    if (histograms) {
        paintHistogram(painter, {area.x(), area.y() + 6, area.width(), above - 4}, pane, palette);
        paintTable(painter, area.adjusted(0, above + SheetLayout::barHeight, 0, 0), pane, palette);
    }
    painter.restore();
}

QImage imageOf(const Bitmap& bitmap) {
    return {reinterpret_cast<const uchar*>(bitmap.pixels->data()),
            bitmap.width,
            bitmap.height,
            bitmap.opaque ? QImage::Format_RGB32 : QImage::Format_ARGB32,
            [](void* owner) { delete static_cast<Bitmap*>(owner); },
            new Bitmap(bitmap)};
}

QFont smallFont(QFont font) {
    font.setPixelSize(11);
    return font;
}

} // namespace normscope
