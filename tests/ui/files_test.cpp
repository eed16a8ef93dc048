#include "tests/support/pictures.h"
#include "tests/support/window.h"
#include "ui/panels/input_list.h"

#include <QtWidgets>

using namespace normscope;
using namespace normscope::testing;

/// Awkward files in the window, and what it writes.
class FilesTest : public GuiTest {
    Q_OBJECT

    static QString faultOf(Window& window, int row) {
        return window.list().inputs().index(row).data(Qt::AccessibleDescriptionRole).toString();
    }

    static void press(Window& window, const QString& text) {
        for (QAbstractButton* button : window.find<QMessageBox>().buttons())
            if (button->text().contains(text))
                button->click();
        window.settled();
    }

private Q_SLOTS:
    void aBadFileIsMarkedAndTheRestGoOn() {
        const Folder folder;
        folder.save("in/a.png", noise({9, 9, 3}));
        folder.save("in/b.png", noise({9, 9, 3}, SampleType::U8, 2));
        folder.write("in/c.png", "");
        Window window({folder / "in"}, "whiten");
        QCOMPARE(window.result().error, "");
        QCOMPARE(faultOf(window, 2), "the file is empty");
        Q_EMIT window.exporter().batchStarted();
        QCOMPARE(faultOf(window, 2), "the file is empty");
        window.trigger("Export all…");
        window.choose("format", "TIFF");
        window.find<QPushButton>("Choose a folder…").click();
        window.answer(folder.path());
        window.settled();
        VERIFY_MENTIONS(window.notice(), "Exported 2 of 3");
        VERIFY_CLOSE(imageIn(folder / "a.tif"),
                     reference::whiten(imageIn(folder / "in/a.png"),
                                       {imageIn(folder / "in/a.png"), imageIn(folder / "in/b.png")}),
                     1e-4);
    }

    void pagesChannelsAndAxesCanBeChosen() {
        const Folder folder;
        Window window({folder.save("t.npy", {imageOf({6, 6, 9}, {1}), imageOf({6, 6, 9}, {5})})}, "none");
        QCOMPARE(window.find<QComboBox>("axes").currentText(), "nchw");
        QTest::keyClick(&window, Qt::Key_Right);
        window.find<QSpinBox>("channel").setValue(7);
        QCOMPARE(window.result().channel, 7);
        QCOMPARE(window.picture(1).pixel(0, 0), 0xffffffff);
        window.choose("axes", "nhwc");
        QCOMPARE(window.result().shape, (Shape{6, 9, 6}));
    }

    void dimDeepDataIsVisible() {
        const Folder folder;
        Window window({folder.save("dim.tif", noise({20, 20, 1}, SampleType::U16, 1, 100, 140))});
        for (const int pane : {0, 1}) {
            const auto [darkest, brightest] = std::ranges::minmax(levelsOf(window.picture(pane)).values);
            QCOMPARE(brightest - darkest, 255);
        }
    }

    void replacingIsAskedOnceAndInputsAreSpared() {
        const Folder folder;
        const QByteArray input = bytesOf(folder.save("in/a.png", noise({9, 9, 3})));
        folder.save("in/b.png", noise({9, 9, 3}));
        folder.write("out/a.png", "mine");
        Window window({folder / "in"});
        const auto exportInto = [&](const QString& name) {
            window.exporter().exportAll(folder / name, formatNamed("png"));
            window.settled();
        };
        exportInto("out");
        press(window, "Cancel");
        QCOMPARE(folder.files("out"), QStringList{"a.png"});
        exportInto("out");
        press(window, "Keep");
        QCOMPARE(bytesOf(folder / "out/a.png"), "mine");
        exportInto("out");
        press(window, "Replace");
        QCOMPARE(bytesOf(folder / "out/a.png"), bytesOf(folder / "out/b.png"));
        exportInto("in");
        VERIFY_MENTIONS(window.notice(), "never replaced");
        VERIFY_MENTIONS(faultOf(window, 0), "never replaced");
        exportInto("elsewhere");
        QCOMPARE(faultOf(window, 0), "");
        window.exporter().saveFigure(folder / "in/a.png");
        window.settled();
        QCOMPARE(bytesOf(folder / "in/a.png"), input);
    }

    void aCancelledExportLeavesWholeFiles() {
        const Folder folder;
        const QByteArray bytes = encoded("jpg", {noise({400, 300, 3})});
        for (int index = 0; index < 300; ++index)
            folder.write(QString("in/%1.jpg").arg(index), bytes);
        Window window({folder / "in"}, "lcn radius=20");
        connect(&window.exporter().task(), &BackgroundTask::progress, &window.find<QToolButton>("cancel"),
                &QToolButton::click);
        window.exporter().exportAll(folder / "out", formatNamed("png"));
        window.settled();
        VERIFY_MENTIONS(window.notice(), "Cancelled");
        QCOMPARE_LT(folder.files("out").size(), 300);
        for (const QString& name : folder.files("out"))
            QCOMPARE(bytesOf(folder / ("out/" + name)), bytesOf(folder / ("out/" + folder.files("out")[0])));
    }

    void aChangedFileReloadsAndAVanishedOneIsMarked() {
        const Folder folder;
        Window window({folder.save("a.png", noise({9, 9, 3}))});
        folder.save("a.png", noise({12, 5, 1}));
        waitUntil([&] { return window.result().size() == QSize(12, 5); });
        QVERIFY(QFile::remove(folder / "a.png"));
        waitUntil([&] { return !window.result().error.isEmpty(); });
        QCOMPARE(faultOf(window, 0), "the file is missing");
    }

    void onlyTheRowsOnViewOfALargeFolderAreDecoded() {
        const Folder folder;
        const QString empty = folder.write("empty", "");
        folder.save("in/0.png", noise({9, 9, 3}));
        for (int index = 1; index < 3000; ++index)
            QVERIFY(QFile::link(empty, folder / QString("in/%1.png").arg(index)));
        Window window({folder / "in"});
        QCOMPARE(window.list().inputs().rowCount(), 3000);
        waitUntil([&] { return !faultOf(window, 5).isEmpty(); });
        QTest::qWait(100);
        QCOMPARE(faultOf(window, 100), "");
    }

    void theCacheOfPagesIsBoundedInBytes() {
        const Folder folder;
        const Input stack{folder.save("t.npy", std::vector(3, noise({10, 10, 1})))};
        PageStore store(250);
        const Image first = store.page(stack, 0).image;
        const Image second = store.page(stack, 1).image;
        store.page(stack, 2);
        QVERIFY(store.page(stack, 1).image == second);
        QVERIFY(store.page(stack, 0).image != first);
    }

    void namesStayText() {
        const Folder folder;
        const QString name = "<b>\"it's\" &amp;.png";
        Window window({folder.write(name, "no picture")});
        VERIFY_MENTIONS(window.result().error, name);
        VERIFY_MENTIONS(window.windowTitle(), name);
        const QString tip = window.list().inputs().index(0).data(Qt::ToolTipRole).toString();
        VERIFY_MENTIONS(QTextDocumentFragment::fromHtml(tip).toPlainText(), name);
    }
};

QTEST_MAIN(FilesTest)
#include "files_test.moc"
