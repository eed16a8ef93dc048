#include "tests/support/window.h"

#include "core/image/error.h"
#include "ui/panels/banner.h"
#include "ui/theme.h"

#include <QtWidgets>

namespace normscope::testing {

void GuiTest::initMain() {
    static const QTemporaryDir home;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().toUtf8());
    QCoreApplication::setOrganizationName("normscope");
    QLoggingCategory::setFilterRules("default.warning=false"); // The offscreen platform lists all that it lacks.
}

void waitUntil(const std::function<bool()>& holds) {
    for (const QDeadlineTimer deadline(std::chrono::minutes(2)); !holds(); QTest::qWait(1))
        if (deadline.hasExpired())
            throw Error("the window hangs");
}

Window::Window(const QStringList& paths, const QString& recipe) {
    QSettings().clear();
    applyTheme("light");
    session().restore({.recipe = recipeOf(recipe)});
    resize(1280, 720);
    show();
    activateWindow();
    opener().open(paths);
    settled();
}

const Frame& Window::settled() {
    // Twice, because a frame can change the layout, which asks for another.
    for (int round = 0; round < 2; ++round) {
        QTest::qWait(1);
        waitUntil([&] { return !opener().isBusy() && !exporter().task().isRunning() && session().isSettled(); });
    }
    return *session().frame();
}

void Window::drop(const QStringList& paths) {
    QList<QUrl> urls;
    for (const QString& path : paths)
        urls << QUrl::fromLocalFile(path);
    QMimeData mime;
    mime.setUrls(urls);
    drop(mime);
}

void Window::drop(const QMimeData& mime) {
    QDragEnterEvent enter(rect().center(), Qt::CopyAction, &mime, Qt::LeftButton, {});
    QDropEvent release(rect().center(), Qt::CopyAction, &mime, Qt::LeftButton, {});
    QApplication::sendEvent(this, &enter);
    if (enter.isAccepted())
        QApplication::sendEvent(this, &release);
}

void Window::trigger(const QString& action) const {
    find<QAction>(action).trigger();
}

void Window::choose(const QString& choice, const QString& text) const {
    auto* named = findChild<QComboBox*>(choice);
    QComboBox& box = named ? *named : control<QComboBox>(choice);
    const int index = box.findText(text, Qt::MatchStartsWith);
    if (index < 0)
        throw Error("there is no choice " + text);
    box.setCurrentIndex(index);
    Q_EMIT box.activated(index);
    Q_EMIT box.textActivated(box.currentText());
}

void Window::type(const QString& key, const QString& text) const {
    auto& field = control<QLineEdit>(key);
    field.selectAll();
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
}

void Window::answer(const QString& path) const {
    QDialog& dialog = find<QFileDialog>();
    childOf<QLineEdit>(dialog, "fileNameEdit").setText(path);
    dialog.accept();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

QString Window::labels(const QString& key) const {
    QStringList texts;
    for (const QLabel* label : (key.isEmpty() ? this : &find<QWidget>(key))->findChildren<QLabel*>())
        if (label->isVisible())
            texts << label->text();
    return texts.join('\n');
}

QString Window::notice() const {
    return find<Banner>("notices").text() + find<Banner>("file-notices").text();
}

QPoint Window::pointOf(int pane, QPoint pixel, int map) {
    const PaneFrame& shown = settled().panes.at(pane);
    const SheetLayout layout = canvas().sheetLayout();
    const QPointF place((pixel.x() + 0.5) / shown.shape.width, (pixel.y() + 0.5) / shown.shape.height);
    const QPointF point = placeMaps(shown, session().view().camera, layout.deviceRect()).at(map).pointOf(place);
    return layout.picture(pane).topLeft() + (point / layout.pixelRatio - QPointF(0.5, 0.5)).toPoint();
}

void Window::click(int pane, QPoint pixel, int map) {
    QTest::mouseClick(&canvas(), Qt::LeftButton, {}, pointOf(pane, pixel, map));
}

QImage Window::picture(int pane) {
    const PaneFrame& shown = settled().panes.at(pane);
    const SheetLayout layout = canvas().sheetLayout();
    const PlacedMap map = placeMaps(shown, session().view().camera, layout.deviceRect()).at(0);
    QImage image = canvas().grab().toImage().copy(
        (map.bounds & map.cell).translated(layout.picture(pane).topLeft() * layout.pixelRatio));
    image.setDevicePixelRatio(1);
    return image;
}

Array levelsOf(const QImage& picture) {
    Array levels(Shape{picture.width(), picture.height(), 3});
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            for (int c = 0; c < 3; ++c)
                levels(c, y, x) = picture.pixel(x, y) >> (16 - 8 * c) & 255;
    return levels;
}

} // namespace normscope::testing
