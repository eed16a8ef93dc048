#include "ui/view/canvas.h"

#include "ui/view/sheet_painter.h"

#include <QApplication>
#include <QMouseEvent>

#include <cmath>

namespace normscope {
namespace {

constexpr double mostZoom = 256;

QPointF clampedPlace(QPointF place) {
    return {std::clamp(place.x(), 0.0, 1.0), std::clamp(place.y(), 0.0, 1.0)};
}

} // namespace

Canvas::Canvas(Session& session) : session_(session) {
    setAccessibleName("Pictures");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(320, 240);
    connect(&session, &Session::frameChanged, this, [this] {
        update();
        hoverAt(cursor_); // The picture may have moved under it.
    });
    connect(&session, &Session::changed, this, [this, shown = View()]() mutable {
        announcePaneSize();
        if (std::exchange(shown, session_.view()) != session_.view()) // New settings show with their frame.
            update();
    });
}

SheetLayout Canvas::layoutFor(const ViewRequest& request) const {
    SheetLayout layout{
        rect(), static_cast<int>(request.panes.size()), request.columns, request.summaries, {}, devicePixelRatio()};
    if (session_.view().comparison == Comparison::Wipe && layout.panes == 2)
        layout.wipe = session_.view().wipe;
    return layout;
}

SheetLayout Canvas::sheetLayout() const {
    return layoutFor(session_.frame()->request);
}

void Canvas::announcePaneSize() {
    if (const SheetLayout layout = layoutFor(requestFor(session_.workspace())); layout.panes > 0)
        session_.setPaneSize(layout.deviceRect().size());
}

double Canvas::zoom() const {
    for (const PaneFrame& pane : session_.frame()->panes)
        if (!pane.maps.empty())
            return 1.0 * placeMaps(pane, session_.view().camera, sheetLayout().deviceRect())[0].bounds.width() /
                   pane.shape.width;
    return 0;
}

bool Canvas::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::ScreenChangeInternal)
        announcePaneSize();
    else if (event->type() == QEvent::Leave)
        hoverAt(std::nullopt);
    return QWidget::event(event);
}

void Canvas::paintEvent(QPaintEvent*) {
    const Frame& frame = *session_.frame();
    const SheetLayout layout = sheetLayout();
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    paintSheet(painter, layout, frame, session_.view(), palette());
    painter.setPen(palette().highlight().color());
    for (int pane = 0; session_.view().comparison == Comparison::Sweep && pane < layout.panes; ++pane)
        if (frame.request.panes[pane].subject.shown.recipe == session_.recipe())
            painter.drawRoundedRect(
                layout.picture(pane).adjusted(-5, -SheetLayout::titleHeight, 4, layout.legendHeight() + 2), 4, 4);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    Q_EMIT painted();
}

std::optional<Canvas::Hit> Canvas::hitAt(QPointF position) const {
    const SheetLayout layout = sheetLayout();
    const int pane = layout.paneAt(position);
    if (pane < 0)
        return std::nullopt;
    const QPointF point = (position - layout.picture(pane).topLeft()) * layout.pixelRatio;
    for (int map = 0; const PlacedMap& placed :
                      placeMaps(session_.frame()->panes[pane], session_.view().camera, layout.deviceRect())) {
        if (QRectF(placed.cell).adjusted(-1, -1, 1, 1).contains(point))
            return Hit{pane, map, placed, point + QPointF(0.01, 0.01)}; // Within the pixel, not on its edge.
        ++map;
    }
    return std::nullopt;
}

bool Canvas::isOnDivider(QPointF position) const {
    const SheetLayout layout = sheetLayout();
    return layout.wipe && std::abs(position.x() - layout.wipeX()) <= 9;
}

void Canvas::zoomBy(double factor) {
    const SheetLayout layout = sheetLayout();
    for (int pane = 0; pane < layout.panes; ++pane)
        if (const auto maps = placeMaps(session_.frame()->panes[pane], session_.view().camera, layout.deviceRect());
            !maps.empty())
            return zoomAt({pane, 0, maps[0], QRectF(maps[0].cell).center()}, factor);
}

void Canvas::zoomAt(const Hit& hit, double factor) {
    const QSize image = session_.frame()->panes[hit.pane].size();
    const QSize cell = hit.placed.cell.size();
    const double fit = std::min(1.0 * cell.width() / image.width(), 1.0 * cell.height() / image.height());
    const double before = session_.view().camera.zoom > 0 ? session_.view().camera.zoom : fit;
    const double after = std::min(before * factor, std::max(mostZoom, fit));
    // The place under the cursor stays there.
    const QPointF offset = (QRectF(hit.placed.cell).center() - hit.point) / after;
    const QPointF centre = hit.place() + QPointF(offset.x() / image.width(), offset.y() / image.height());
    session_.changeView(
        [&](View& view) { view.camera = after <= fit && factor < 1 ? Camera() : Camera{after, clampedPlace(centre)}; });
}

void Canvas::wheelEvent(QWheelEvent* event) {
    if (const std::optional<Hit> hit = hitAt(event->position()))
        zoomAt(*hit, std::exp2(event->angleDelta().y() / 360.0));
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    pressedAt_ = event->position();
    pressed_ = hitAt(pressedAt_);
    drag_ = event->button() == Qt::RightButton               ? Drag::None
            : isOnDivider(pressedAt_)                        ? Drag::Wipe
            : event->modifiers().testFlag(Qt::ShiftModifier) ? Drag::Profile
                                                             : Drag::Undecided;
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF position = event->position();

    if (drag_ == Drag::Undecided &&
        (position - pressedAt_).manhattanLength() >= QApplication::startDragDistance() / 2.0)
        drag_ = Drag::Pan;
    setCursor(drag_ == Drag::Pan ? Qt::ClosedHandCursor : isOnDivider(position) ? Qt::SplitHCursor : Qt::CrossCursor);
    if (drag_ == Drag::Wipe && sheetLayout().panes > 0) {
        const QRect picture = sheetLayout().picture(0);
        session_.changeView(
            [&](View& view) { view.wipe = std::clamp((position.x() - picture.x()) / picture.width(), 0.0, 1.0); });
    } else if (pressed_) {
        dragTo(*pressed_, position);
    }
    hoverAt(position);
}

void Canvas::hoverAt(std::optional<QPointF> cursor) {
    cursor_ = cursor;
    const std::optional<Hit> hit = cursor ? hitAt(*cursor) : std::nullopt;
    session_.setHover(hit && hit->isOnImage() ? std::optional(hit->place()) : std::nullopt);
}

void Canvas::dragTo(const Hit& start, QPointF position) {
    const QPointF moved = (position - pressedAt_) * devicePixelRatio();
    // The plot that a new line brings up moves the picture, so the line's end follows what is under the cursor now.
    const std::optional<Hit> now = hitAt(position);
    const QPointF end = now && now->pane == start.pane ? now->place() : start.placed.placeOf(start.point + moved);
    session_.changeView([&](View& view) {
        if (drag_ == Drag::Profile)
            view.profile = {clampedPlace(start.place()), clampedPlace(end)};
        else if (drag_ == Drag::Pan && view.camera.zoom > 0)
            view.camera.centre = clampedPlace(start.placed.placeOf(QRectF(start.placed.cell).center() - moved));
    });
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Hit> hit = hitAt(event->position());
    if (std::exchange(drag_, Drag::None) == Drag::Undecided && hit && hit->isOnImage())
        click(*hit);
    pressed_.reset();
    setCursor(Qt::CrossCursor);
}

void Canvas::click(const Hit& hit) {
    const FramePtr frame = session_.frame();
    if (session_.view().comparison == Comparison::Sweep)
        return session_.setRecipe(frame->request.panes[hit.pane].subject.shown.recipe);
    session_.changeView([&](View& view) {
        if (frame->panes[hit.pane].maps.size() > 1)
            view.channel = hit.map;
        else
            view.pin = hit.place();
    });
}

} // namespace normscope
