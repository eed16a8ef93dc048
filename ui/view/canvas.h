#pragma once

#include "ui/session.h"
#include "ui/view/sheet_layout.h"

#include <QWidget>

namespace normscope {

/// Shows the session's frames, and turns the mouse into changes of its view.
class Canvas : public QWidget {
    Q_OBJECT
public:
    explicit Canvas(Session& session);

    /// For the frame on view.
    SheetLayout sheetLayout() const;
    /// Device pixels per image pixel, also at Fit; 0 with no picture.
    double zoom() const;
    void zoomBy(double factor);

Q_SIGNALS:
    void painted();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// What lies under a point.
    struct Hit {
        int pane;
        int map;
        PlacedMap placed;
        QPointF point; ///< In the pane's device pixels.

        QPointF place() const { return placed.placeOf(point); }
        bool isOnImage() const { return QRectF(placed.bounds).contains(point); }
    };
    enum class Drag : std::uint8_t { None, Undecided, Pan, Wipe, Profile };

    SheetLayout layoutFor(const ViewRequest& request) const;
    std::optional<Hit> hitAt(QPointF position) const;
    bool isOnDivider(QPointF position) const;
    void announcePaneSize();
    void hoverAt(std::optional<QPointF> cursor);
    void zoomAt(const Hit& hit, double factor);
    void dragTo(const Hit& start, QPointF position);
    void click(const Hit& hit);

    Session& session_;
    Drag drag_ = Drag::None;
    std::optional<QPointF> cursor_;
    QPointF pressedAt_;
    std::optional<Hit> pressed_;
};

} // namespace normscope
