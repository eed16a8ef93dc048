#include "ui/view/figure.h"

#include "core/engine/prepare.h"
#include "core/image/error.h"
#include "core/io/files.h"
#include "core/view/renderer.h"
#include "ui/theme.h"
#include "ui/view/sheet_painter.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace normscope {
namespace {

constexpr int pixelRatio = 2;

/// Of the first image that can be read.
QSize aspectOf(const ViewRequest& request, PageStore& store) {
    for (const Pane& pane : request.panes) {
        try {
            const Shape shape =
                preparedShape(store.info(pane.subject.shown.input).shape, pane.subject.shown.recipe.values());
            return {shape.width, shape.height};
        } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): its pane will say why.
        }
    }
    return {4, 3};
}

QString kindOf(const QString& path) {
    return QFileInfo(path).suffix().toLower();
}

} // namespace

Figure::Figure(const Workspace& workspace, PageStore& store, const Observer& observer)
    : Figure(requestFor(workspace), workspace.view, store, observer) {}

Figure::Figure(ViewRequest request, View view, PageStore& store, const Observer& observer) : view_(std::move(view)) {
    if (request.panes.empty())
        throw Error("there is no image to make a figure of");
    layout_ = {.panes = static_cast<int>(request.panes.size()),
               .columns = request.columns,
               .histograms = request.summaries,
               .pixelRatio = pixelRatio};
    if (view_.comparison == Comparison::Wipe)
        layout_.wipe = view_.wipe;
    const int columns = layout_.wipe ? 1 : layout_.columns;
    const int rows = layout_.wipe ? 1 : (layout_.panes + columns - 1) / columns;
    const int side = layout_.wipe ? 800 : layout_.panes <= 2 ? 480 : layout_.panes <= 64 ? 320 : 160;
    const QSize picture =
        aspectOf(request, store).scaled(side, side, Qt::KeepAspectRatio).expandedTo({side * 3 / 4, side / 4});
    const QSize cell =
        picture + QSize(SheetLayout::margin, SheetLayout::margin + SheetLayout::titleHeight + layout_.legendHeight());
    layout_.area = {0, 0, columns * cell.width() + SheetLayout::margin, rows * cell.height()};

    request.paneSize = layout_.deviceRect().size();
    frame_ = Renderer(store, observer).render(request);
}

QStringList Figure::errors() const {
    QStringList found;
    for (const PaneFrame& pane : frame_.panes)
        if (!pane.error.isEmpty() && !found.contains(pane.error))
            found << pane.error;
    return found;
}

void Figure::paint(QPaintDevice& device) const {
    QPainter painter(&device);
    QFont font = painter.font();
    font.setPixelSize(13);
    painter.setFont(font);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    painter.fillRect(layout_.area, Qt::white);
    paintSheet(painter, layout_, frame_, view_, lightPalette());
}

QImage Figure::image() const {
    QImage image(layout_.area.size() * pixelRatio, QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    image.setDevicePixelRatio(pixelRatio);
    paint(image);
    image.setDevicePixelRatio(1);
    return image;
}

bool Figure::canSave(const QString& path) {
    return QStringList{"png", "svg", "pdf"}.contains(kindOf(path));
}

void Figure::save(const QString& path) const {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (kindOf(path) == "svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setSize(layout_.area.size());
        svg.setViewBox(layout_.area);
        svg.setTitle("Normscope figure");
        paint(svg);
    } else if (kindOf(path) == "pdf") {
        QPdfWriter pdf(&bytes);
        pdf.setCreator("Normscope");
        pdf.setResolution(72);
        pdf.setPageLayout({QPageSize(layout_.area.size(), {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
        paint(pdf);
    } else {
        image().save(&bytes, "PNG", 80);
    }
    writeWhole(path, bytes.data());
}

} // namespace normscope
