#pragma once

#include "tests/support/support.h"
#include "ui/main_window.h"
#include "ui/view/canvas.h"

#include <QTemporaryDir>

namespace normscope::testing {

/// For tests with an application: no display, and a home folder of their own.
class GuiTest : public QObject {
public:
    static void initMain();
};

/// Handles events until `holds` does. Throws an Error if that takes minutes.
void waitUntil(const std::function<bool()>& holds);

/// The real window, on view, with the means to use it as a person would.
class Window : public MainWindow {
public:
    explicit Window(const QStringList& paths = {}, const QString& recipe = "lrn");

    /// Waits for all loading, writing and rendering.
    const Frame& settled();
    const PaneFrame& result() { return settled().panes.at(1); }

    template <class Widget>
    Widget& find(const QString& name = {}) const {
        return childOf<Widget>(*this, name);
    }
    /// A control of the row for a setting.
    template <class Widget>
    Widget& control(const QString& key) const {
        return childOf<Widget>(find<QWidget>(key), {});
    }

    void drop(const QStringList& paths);
    void drop(const QMimeData& mime);
    void trigger(const QString& action) const;
    void choose(const QString& choice, const QString& text) const;
    void type(const QString& key, const QString& text) const;
    /// Fills in the file dialog that is open.
    void answer(const QString& path) const;
    /// The text of all the labels on view, in the row for a setting or anywhere.
    QString labels(const QString& key = {}) const;
    QString notice() const;

    /// Where the middle of an image's pixel is on the canvas.
    QPoint pointOf(int pane, QPoint pixel, int map = 0);
    void click(int pane, QPoint pixel, int map = 0);
    /// What the canvas paints of a pane's picture.
    QImage picture(int pane);

private:
    template <class Widget>
    static Widget& childOf(const QObject& parent, const QString& name) {
        if (auto* child = parent.findChild<Widget*>(name))
            return *child;
        throw std::runtime_error("there is no control " + name.toStdString());
    }
};

/// Red, green and blue.
Array levelsOf(const QImage& picture);

} // namespace normscope::testing
