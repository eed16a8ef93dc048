#pragma once

#include "ui/exporter.h"
#include "ui/opener.h"

#include <QMainWindow>
#include <QSplitter>

namespace normscope {

class Banner;
class Canvas;
class InputList;
class SettingsPanel;
class StackBar;

/// Puts the parts together, and takes drops and the keys that no control wants.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow();
    ~MainWindow() override;

    Session& session() { return session_; }
    Opener& opener() { return opener_; }
    Exporter& exporter() { return exporter_; }
    Canvas& canvas() { return *canvas_; }
    InputList& list() { return *list_; }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* makeCentre();
    void showFileNotice();
    void takeArrow(QPoint direction, Qt::KeyboardModifiers modifiers);

    Session session_;
    Opener opener_;
    Exporter exporter_;
    InputList* list_;
    Canvas* canvas_;
    StackBar* stackBar_;
    SettingsPanel* settings_;
    Banner* fileBanner_;
    QSplitter* splitter_;
    QString fileNotice_;
};

} // namespace normscope
