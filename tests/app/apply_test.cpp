#include "core/io/files.h"
#include "tests/support/pictures.h"
#include "tests/support/support.h"

#include <QImage>
#include <tiffio.h>

using namespace normscope;
using namespace normscope::testing;

namespace {

Image photo(int seed = 1) {
    return noise({40, 30, 3}, SampleType::U8, seed);
}

} // namespace

class ApplyTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void everyFormatHoldsTheResult() {
        const Folder folder;
        const Image image = noise({700, 600, 3}); // Several bands of each writer.
        folder.save("a.png", image);
        const Outcome outcome = folder.shell("for f in npy tiff png png16 jpeg; do "
                                             "normscope apply a.png -o $f --format $f --range 10:80; done");
        QCOMPARE(outcome.errors, "");
        const Image result = compute(Recipe(), image);
        VERIFY_CLOSE(imageIn(folder / "npy/a.npy"), result);
        VERIFY_CLOSE(imageIn(folder / "tiff/a.tif"), result);
        const auto levels = [&](double top) {
            Array expected(result);
            for (double& y : expected.values)
                y = top * std::clamp((y - 10) / 70, 0.0, 1.0);
            return expected;
        };
        VERIFY_CLOSE(imageIn(folder / "png/a.png"), levels(255), 0.5001);
        VERIFY_CLOSE(imageIn(folder / "png16/a.png"), levels(65535), 0.5001);
        VERIFY_CLOSE(imageIn(folder / "jpeg/a.jpg"), levels(255), 40);
        QVERIFY(!QImage(folder / "png/a.png").isNull()); // libpng checks every sum.
    }

    void alphaIsCarriedAndMetadataIsNot() {
        const Folder folder;
        const Image image = noise({20, 10, 4});
        folder.save("in/a.png", image);
        folder.write("in/b.jpg", encoded("jpg", {photo()}, {{"Make", "Secret camera"}}));
        QCOMPARE(folder.shell("normscope apply \"$PWD/in\" -o out; normscope apply in -o out --format jpeg").status, 0);
        VERIFY_CLOSE(openReader({folder / "out/a.png"})->read(0).alpha, image.channel(3).scaledBy(1 / 255.0));
        QCOMPARE(folder.files("out").size(), 4);
        for (const QString& name : folder.files("out")) {
            const QByteArray bytes = bytesOf(folder / ("out/" + name));
            QVERIFY(!bytes.contains("Secret") && !bytes.contains(folder.path().toUtf8()));
        }
    }

    void stacksKeepTheirPagesAndPixelSize() {
        const Folder folder;
        const std::map<int, int> tags{{TIFFTAG_BITSPERSAMPLE, 8}, {TIFFTAG_XRESOLUTION, 4}, {TIFFTAG_YRESOLUTION, 5}};
        folder.write("s.tif",
                     rawTiff({{2, 1, "\1\2", tags, "ImageJ=1.53\nframes=2\nunit=micron\n"}, {2, 1, "\3\4", tags}}));
        QCOMPARE(folder.shell("for f in tif png; do normscope apply s.tif -o out/s.$f --method none; done").status, 0);
        QCOMPARE(folder.files("out"), (QStringList{"s-1.png", "s-2.png", "s.tif"}));
        VERIFY_CLOSE(imageIn(folder / "out/s.tif", 1), imageOf({2, 1, 1}, {3, 4}));
        VERIFY_CLOSE(imageIn(folder / "out/s-2.png"), imageOf({2, 1, 1}, {170, 255}));
        QCOMPARE(openReader({folder / "out/s.tif"})->info().pageAxes, QStringList{"frames=2"});
        const Resolution resolution = openReader({folder / "out/s.tif"})->info().resolution;
        QCOMPARE(std::tuple(resolution.x, resolution.y, resolution.unit), std::tuple(4.0, 5.0, QString("micron")));
    }

    void tensorsKeepTheirAxes() {
        const Folder folder;
        const std::vector pages{noise({6, 6, 9}, SampleType::F32), noise({6, 6, 9}, SampleType::F32, 2)};
        folder.save("t.npy", pages);
        VERIFY_MENTIONS(folder.shell("normscope apply t.npy -o y.npy").errors, "9 channels");
        QCOMPARE(openReader({folder / "y.npy"})->info().layout, "nchw");
        VERIFY_CLOSE(imageIn(folder / "y.npy", 1), compute(Recipe(), pages[1]));
        VERIFY_MENTIONS(folder.shell("normscope apply t.npy -o y.png").errors, "use npy or tiff");
    }

    void namesNeverCollide() {
        const Folder folder;
        for (const char* name : {"in/a.jpg", "in/a.tif", "in/sub/b.png", "x/c.png", "y/c.png"})
            folder.save(name, photo());
        QCOMPARE(folder.shell("normscope apply in x y -o out").status, 0);
        QCOMPARE(folder.files("out"),
                 (QStringList{"a.jpg.png", "a.tif.png", "sub/b.png", "x/c.png.png", "y/c.png.png"}));
    }

    void nothingIsReplacedUnasked() {
        const Folder folder;
        const QByteArray input = bytesOf(folder.save("a.png", photo()));
        QVERIFY(QFile::link(folder / "a.png", folder / "link.png"));
        for (const QString output : {"a.png", ".", "link.png"})
            VERIFY_MENTIONS(folder.shell("normscope apply a.png --overwrite -o " + output).errors, "never replaced");
        QCOMPARE(bytesOf(folder / "a.png"), input);
        folder.write("b.png", "mine");
        QCOMPARE(folder.shell("normscope apply a.png -o b.png").status, 1);
        QCOMPARE(folder.shell("normscope apply a.png -o b.png --skip-existing").status, 0);
        QCOMPARE(bytesOf(folder / "b.png"), "mine");
        QCOMPARE(folder.shell("normscope apply a.png -o b.png --overwrite").status, 0);
        QCOMPARE(imageIn(folder / "b.png").shape(), photo().shape());
    }

    void aFullDiskLeavesNoPartOfAFile() {
        const Folder folder;
        folder.save("a.png", noise({300, 200, 3}));
        for (const QString format : {"png", "jpeg", "tiff", "npy"}) {
            const Outcome outcome =
                folder.shell("trap '' XFSZ; ulimit -f 16; normscope apply a.png -o out --format " + format);
            QCOMPARE(outcome.status, 1);
            VERIFY_MENTIONS(outcome.errors, "cannot write");
        }
        QCOMPARE(folder.files("out"), QStringList());
    }

    void aKilledRunIsFinishedBySkipExisting() {
        const Folder folder;
        const QByteArray bytes = encoded("jpg", {noise({300, 200, 3})});
        for (int index = 0; index < 60; ++index)
            folder.write(QString("in/%1.jpg").arg(index), bytes);
        const Outcome outcome = folder.shell("normscope apply in -o whole\n"
                                             "normscope apply in -o cut &\n"
                                             "until [ -e cut/1.png ]; do :; done; kill -9 $! || true; wait\n"
                                             "normscope apply in -o cut --skip-existing\n"
                                             "diff -r whole cut");
        QCOMPARE(outcome.out, "");
        QCOMPARE(outcome.status, 0);
    }

    void shardsTogetherAreOneRun() {
        const Folder folder;
        for (int index = 0; index < 7; ++index)
            folder.save(QString("in/%1.%2").arg(index / 2).arg(index % 2 == 0 ? "png" : "tif"), photo(index + 1));
        QCOMPARE(folder.shell("normscope apply in -o parts --method whiten --shard 2/3").status, 0);
        QCOMPARE(folder.files("parts").size(), 2);
        const Outcome outcome =
            folder.shell("for i in 1 3; do normscope apply in -o parts --method whiten --shard $i/3 & done; wait\n"
                         "normscope apply in -o whole --method whiten; diff -r whole parts");
        QCOMPARE(outcome.status, 0);
    }

    void oneBadFileStopsNeitherTheFitNorTheBatch() {
        const Folder folder;
        for (int seed = 1; seed <= 3; ++seed)
            folder.save(QString("in/%1.png").arg(seed), photo(seed));
        folder.write("in/0.png", encoded("png", {noise({90, 90, 3})}).first(4000));
        const Outcome outcome = folder.shell("normscope apply in -o out --method whiten --format npy");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.errors.count("0.png: the file is truncated"), 1);
        VERIFY_CLOSE(imageIn(folder / "out/2.npy"), reference::whiten(photo(2), {photo(1), photo(2), photo(3)}), 1e-4);
    }

    void likelyMistakesAreNamed() {
        const Folder folder;
        folder.save("in/a.png", photo());
        folder.save("in/b.png", noise({40, 30, 3}, SampleType::U16));
        VERIFY_MENTIONS(folder.shell("normscope apply in -o out --method whiten").errors, "full scale is 65535");
        VERIFY_MENTIONS(folder.shell("normscope apply in -o all.npy").errors, "folder of png files");
        VERIFY_MENTIONS(folder.shell("normscope apply in -o in --format npy --skip-existing").errors, "also an input");
        VERIFY_MENTIONS(folder.shell("normscope aply in -o out").errors, "“aply” is neither");
    }

    void badUsageWritesNothing() {
        const Folder folder;
        folder.save("a.png", photo());
        folder.save("b.png", noise({9, 9, 3}));
        const std::map<QString, QString> causes{{"--radius 3", "radius"},        {"--alpha x", "alpha"},
                                                {"--preset lenet", "alexnet"},   {"--shard 3/2", "--shard"},
                                                {"--method whiten", "--resize"}, {"--frobnicate", "--frobnicate"}};
        for (const auto& [flags, cause] : causes) {
            const Outcome outcome = folder.shell("normscope apply a.png b.png -o out " + flags);
            QCOMPARE(outcome.status, 2);
            VERIFY_MENTIONS(outcome.errors, cause);
        }
        QVERIFY(!isTaken(folder / "out"));
    }
};

QTEST_GUILESS_MAIN(ApplyTest)
#include "apply_test.moc"
