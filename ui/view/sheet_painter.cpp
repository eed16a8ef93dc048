#include "ui/view/sheet_painter.h"

#include "ui/theme.h"
#include "ui/view/legend.h"

namespace normscope {
namespace {

constexpr QRgb markColour = 0xffc53d;

QBrush checkerboard() {
    QImage tile(16, 16, QImage::Format_RGB32);
    for (int i = 0; i < 256; ++i)
        tile.setPixel(i % 16, i / 16, (i / 8 + i / 128) % 2 == 0 ? 0xff999999 : 0xffcccccc);
    return tile;
}

class PanePainter {
public:
    PanePainter(QPainter& painter, const SheetLayout& layout, const Frame& frame, const View& view,
                const QPalette& palette, int index)
        : painter_(painter),
          layout_(layout),
          frame_(frame),
          view_(view),
          palette_(palette),
          index_(index),
          pane_(frame.panes[index]),
          picture_(layout.picture(index)),
          maps_(placeMaps(pane_, view.camera, layout.deviceRect())) {}

    void paint() {
        painter_.save();
        if (layout_.wipe)
            painter_.setClipRect(sideOf(picture_, qRound(layout_.wipeX()), 0), Qt::IntersectClip);
        painter_.setPen(errorColour(palette_));
        painter_.drawText(picture_.adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, pane_.error);
        enterDevicePixels();
        for (std::size_t map = 0; map < maps_.size(); ++map)
            paintMap(maps_[map], pane_.maps[map]);
        painter_.restore();
        paintChrome();
    }

private:
    /// This pane's part of a rectangle that both share.
    QRect sideOf(QRect rect, int x, int gap) const {
        if (index_ == 0)
            rect.setRight(x - 1 - gap);
        else
            rect.setLeft(x + gap);
        return rect;
    }

    /// Snaps to the device's grid, so that a bitmap is copied and not resampled.
    void enterDevicePixels() {
        const QPointF corner = painter_.deviceTransform().map(QPointF(picture_.topLeft()));
        painter_.translate(painter_.deviceTransform().inverted().map(QPointF(corner.toPoint())));
        painter_.scale(1 / layout_.pixelRatio, 1 / layout_.pixelRatio);
    }

    void paintMap(const PlacedMap& map, const Bitmap& bitmap) {
        const QRect target =
            QRectF(map.pointOf(pane_.covered.topLeft()), map.pointOf(pane_.covered.bottomRight())).toRect();
        const QRect seen = target & map.cell;
        painter_.save();
        painter_.setClipRect(map.cell & map.bounds, Qt::IntersectClip);
        if (!bitmap.opaque)
            painter_.fillRect(seen, checkerboard());
        if (painter_.device()->devType() == QInternal::Widget || target.width() <= bitmap.width) {
            painter_.drawImage(target, imageOf(bitmap));
        } else { // Viewers of SVG and PDF would blur enlarged pixels, and not all of them clip.
            painter_.drawImage(seen, imageOf(bitmap).scaled(target.size()).copy(seen.translated(-target.topLeft())));
        }
        if (maps_.size() > 1) { // Dark maps would run together.
            painter_.setPen(QPen(QColor(128, 128, 128, 110), 0));
            painter_.drawRect((map.cell & map.bounds).adjusted(0, 0, -1, -1));
        }
        if (!pane_.values.isNull())
            paintNumbers(target, bitmap);
        if (maps_.size() == 1 || &map - maps_.data() == frame_.request.pinnedChannel)
            paintMarks(map);
        painter_.restore();
    }

    void paintNumbers(const QRect& target, const Bitmap& bitmap) {
        const Shape& shape = pane_.values.shape();
        const QSizeF cell(1.0 * target.width() / shape.width, 1.0 * target.height() / shape.height);
        if (cell.width() < numberedZoom * layout_.pixelRatio)
            return;
        QFont font = painter_.font();
        font.setPixelSize(qRound(std::min(cell.width() / 5.2, 14 * layout_.pixelRatio)));
        painter_.setFont(font);
        for (int pixel = 0; pixel < shape.pixels(); ++pixel) {
            QStringList numbers;
            for (int c = 0; c < shape.channels; ++c)
                numbers << roundedText(pane_.values.value(c, pixel), 3);
            const int row = pixel / shape.width;
            painter_.setPen(qGray(bitmap.pixels->at(pixel)) < 128 ? Qt::white : Qt::black);
            painter_.drawText(
                QRectF(target.topLeft() + QPointF(pixel % shape.width * cell.width(), row * cell.height()), cell),
                Qt::AlignCenter, numbers.join('\n'));
        }
    }

    /// The pinned pixel with its window, and the profile's line, edged so that they show on anything.
    void paintMarks(const PlacedMap& map) {
        const double unit = layout_.pixelRatio;
        const auto rectOf = [&](const QRect& pixels) {
            const auto corner = [&](QPoint at) {
                return map.pointOf({1.0 * at.x() / pane_.shape.width, 1.0 * at.y() / pane_.shape.height});
            };
            return QRectF(corner(pixels.topLeft()), corner(pixels.bottomRight() + QPoint(1, 1))) & QRectF(map.bounds);
        };
        painter_.setRenderHint(QPainter::Antialiasing);
        for (const QPen& pen : {QPen(QColor(0, 0, 0, 170), 3.5 * unit), QPen(QColor(markColour), 1.5 * unit)}) {
            painter_.setPen(pen);
            if (view_.profile && frame_.request.profile)
                painter_.drawLine(map.pointOf(view_.profile->p1()), map.pointOf(view_.profile->p2()));
            if (!frame_.inspection)
                continue;
            const QRectF window = rectOf(frame_.inspection->explanation.window);
            const QRectF pixel = rectOf({frame_.inspection->pixel, QSize(1, 1)});
            painter_.drawRect(window);
            if (pixel.width() >= 6 * unit)
                painter_.drawRect(pixel);
            else if (window.width() < 12 * unit)
                painter_.drawEllipse(pixel.center(), 10 * unit, 10 * unit);
        }
    }

    /// The caption and the legend keep close to the picture, wherever in its room that lies.
    void paintChrome() {
        QRect shown;
        for (const PlacedMap& map : maps_)
            shown |= map.cell & map.bounds;
        const double ratio = layout_.pixelRatio;
        shown =
            maps_.empty()
                ? picture_
                : QRectF(picture_.topLeft() + QPointF(shown.topLeft()) / ratio, QSizeF(shown.size()) / ratio).toRect();
        const int lacking = std::max(0, std::min(picture_.width(), layout_.wipe ? 680 : 340) - shown.width()) / 2;
        shown.adjust(-lacking, 0, lacking, 0);
        if (layout_.wipe)
            shown = sideOf(shown, shown.center().x(), SheetLayout::margin / 2);

        const QRect caption(shown.x(), shown.y() - SheetLayout::titleHeight, shown.width(), SheetLayout::titleHeight);
        const QString channel = pane_.channel >= 0 && pane_.shape.channels > 1
                                    ? "channel " + channelName(pane_.channel, pane_.shape.channels)
                                    : "";
        const QString remark = pane_.draft ? "draft" : channel;
        painter_.setPen(quietColour(palette_));
        painter_.drawText(caption, Qt::AlignRight | Qt::AlignVCenter, remark);
        const int room =
            caption.width() - (remark.isEmpty() ? 0 : painter_.fontMetrics().horizontalAdvance(remark) + 8);
        painter_.setPen(palette_.text().color());
        painter_.drawText(caption, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine,
                          painter_.fontMetrics().elidedText(pane_.title, Qt::ElideRight, room));
        if (!maps_.empty())
            paintLegend(painter_, {shown.x(), shown.bottom() + 1, shown.width(), layout_.legendHeight()}, pane_,
                        layout_.histograms, palette_);
        if (layout_.wipe && index_ == 1) {
            const QLineF divider(layout_.wipeX(), shown.top(), layout_.wipeX(), shown.bottom());
            painter_.save();
            painter_.setRenderHint(QPainter::Antialiasing);
            painter_.setPen(QPen(Qt::white, 2, Qt::SolidLine, Qt::FlatCap));
            painter_.setBrush(palette_.highlight());
            painter_.drawLine(divider);
            painter_.drawEllipse(divider.center(), 8, 8);
            painter_.restore();
        }
    }

    QPainter& painter_;
    const SheetLayout& layout_;
    const Frame& frame_;
    const View& view_;
    const QPalette& palette_;
    int index_;
    const PaneFrame& pane_;
    QRect picture_;
    std::vector<PlacedMap> maps_;
};

} // namespace

void paintSheet(QPainter& painter, const SheetLayout& layout, const Frame& frame, const View& view,
                const QPalette& palette) {
    for (int index = 0; index < layout.panes; ++index)
        PanePainter(painter, layout, frame, view, palette, index).paint();
}

} // namespace normscope
