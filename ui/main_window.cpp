#include "ui/main_window.h"

#include "ui/menus/menus.h"
#include "ui/panels/banner.h"
#include "ui/panels/input_list.h"
#include "ui/panels/settings_panel.h"
#include "ui/panels/stack_bar.h"
#include "ui/panels/status_bar.h"
#include "ui/panels/sweep_bar.h"
#include "ui/panels/welcome.h"
#include "ui/theme.h"
#include "ui/view/profile_plot.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QFileInfo>
#include <QSettings>

namespace normscope {

MainWindow::MainWindow()
    : opener_(session_),
      exporter_(session_, this),
      list_(new InputList(session_)),
      canvas_(new Canvas(session_)),
      stackBar_(new StackBar(session_)),
      settings_(new SettingsPanel(session_)),
      fileBanner_(new Banner),
      splitter_(new QSplitter) {
    setWindowIcon(iconNamed("normscope"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    MenuBuilder menus(*this);
    for (const auto addMenu : {addFileMenu, addEditMenu, addViewMenu, addToolsMenu, addHelpMenu})
        addMenu(menus);
    splitter_->addWidget(list_);
    splitter_->addWidget(makeCentre());
    splitter_->addWidget(settings_);
    splitter_->setStretchFactor(1, 1);
    splitter_->setChildrenCollapsible(false);
    splitter_->setHandleWidth(1);
    setCentralWidget(splitter_);
    setStatusBar(new StatusBar(session_, *canvas_, exporter_.task()));
    connect(&exporter_.task(), &BackgroundTask::fileFailed, &list_->inputs(), &InputModel::markNotExported);
    connect(&exporter_, &Exporter::batchStarted, &list_->inputs(), &InputModel::startExport);
    connect(&session_, &Session::frameChanged, this, &MainWindow::showFileNotice);

    const QSettings settings;
    if (!restoreGeometry(settings.value("geometry").toByteArray()))
        resize(1280, 720);
    splitter_->restoreState(settings.value("splitter").toByteArray());
    session_.restore({.view = {.histograms = settings.value("histograms").toBool()}});
}

/// Child widgets refer to the session, so they go before it does.
MainWindow::~MainWindow() {
    session_.disconnect();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* MainWindow::makeCentre() {
    auto* banner = new Banner;
    banner->setObjectName("notices");
    fileBanner_->setObjectName("file-notices");
    auto* welcome = new Welcome({findChild<QAction*>("Sample photographs"), findChild<QAction*>("Test patterns"),
                                 findChild<QAction*>("Open…")});
    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* part : QWidgetList{banner, fileBanner_, new SweepBar(session_), welcome, canvas_,
                                     new ProfilePlot(session_), stackBar_})
        column->addWidget(part, part == welcome || part == canvas_ ? 1 : 0);

    connect(&session_, &Session::noticed, banner, &Banner::post);
    connect(&session_.undoStack(), &QUndoStack::indexChanged, banner, &QWidget::hide); // It was about earlier settings.
    connect(&session_, &Session::changed, this, [this, welcome] {
        const Input* input = session_.workspace().currentInput();
        setWindowTitle(input ? QFileInfo(input->path).fileName().replace("[*]", "[*][*]") + " – Normscope"
                             : "Normscope");
        const bool first = input && canvas_->isHidden();
        welcome->setVisible(!input);
        canvas_->setVisible(input);
        list_->setVisible(input);
        if (first)
            canvas_->setFocus();
    });
    return centre;
}

void MainWindow::showFileNotice() {
    const Frame& frame = *session_.frame();
    Notice notice;
    if (frame.recipe && frame.recipe->values().at("resize") != frame.request.focus.recipe.values().at("resize")) {
        const Value size = frame.recipe->values().at("resize");
        notice = {"The images differ in size, so all are resized to the commonest, " +
                      frame.recipe->parameter("resize").text(size).replace("x", " × ") + '.',
                  "Change the size", [this, size] {
                      session_.setValue("resize", size);
                      settings_->reveal("resize");
                  }};
    } else if (frame.file && frame.file->layout.isEmpty() &&
               !frame.file->notices.isEmpty()) { // A tensor's axes have a control.
        notice = {QFileInfo(frame.request.focus.input.path).fileName() + ": " + frame.file->notices.join("; ") + '.'};
    }
    if (std::exchange(fileNotice_, notice.text) != notice.text)
        fileBanner_->post(notice);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    // Always a copy: accepting a proposed move would tell the source to delete its files.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(Opener::canOpen(*event->mimeData()));
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    opener_.open(*event->mimeData());
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    static const QHash<int, QPoint> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    if (event->key() == Qt::Key_Space)
        session_.setPeeking(true);
    else if (arrows.contains(event->key()))
        takeArrow(arrows[event->key()], event->modifiers());
    else
        QMainWindow::keyPressEvent(event);
}

void MainWindow::takeArrow(QPoint direction, Qt::KeyboardModifiers modifiers) {
    const std::vector<PaneFrame>& panes = session_.frame()->panes;
    const QSize image = panes.empty() ? QSize(1, 1) : panes[0].size().expandedTo({1, 1});
    const auto moved = [&](QPointF place, double pixels) {
        return QPointF(std::clamp(place.x() + direction.x() * pixels / image.width(), 0.0, 1.0),
                       std::clamp(place.y() + direction.y() * pixels / image.height(), 0.0, 1.0));
    };
    if (modifiers.testFlag(Qt::AltModifier))
        session_.changeView([&](View& view) { view.pin = moved(view.pin.value_or(view.camera.centre), 1); });
    else if (modifiers.testFlag(Qt::ShiftModifier))
        session_.changeView([&](View& view) {
            view.camera.centre = moved(view.camera.centre, view.camera.zoom > 0 ? 60 / view.camera.zoom : 0);
        });
    else if (direction.x() != 0)
        stackBar_->step(direction.x());
    else
        session_.setCurrent(session_.workspace().current + direction.y());
}

void MainWindow::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat())
        session_.setPeeking(false);
}

void MainWindow::changeEvent(QEvent* event) {
    if (event->type() == QEvent::ActivationChange) // The release of Space would go to another window.
        session_.setPeeking(false);
    QMainWindow::changeEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    settings.setValue("splitter", splitter_->saveState());
    settings.setValue("histograms", session_.view().histograms);
    QMainWindow::closeEvent(event);
}

} // namespace normscope
