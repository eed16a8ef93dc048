#include "core/io/scan.h"
#include "tests/support/pictures.h"
#include "tests/support/support.h"

#include <QImage>
#include <QtEndian>
#include <tiffio.h>

using namespace normscope;
using namespace normscope::testing;

class ReadingTest : public QObject {
    Q_OBJECT
    Folder folder_;

    std::unique_ptr<Reader> open(const QByteArray& bytes, const QString& layout = {}) const {
        return openReader({folder_.write("file", bytes), layout});
    }
    Image read(const QByteArray& bytes, const QString& layout = {}) const { return open(bytes, layout)->read(0).image; }

    static QByteArray npy(const QByteArray& type, const QByteArray& shape, const QByteArray& samples,
                          const QByteArray& fortran = "False") {
        return rawNpy("{'descr': '" + type + "', 'fortran_order': " + fortran + ", 'shape': (" + shape + ")}", samples);
    }

private Q_SLOTS:
    void losslessFormatsGiveStoredValues() {
        const std::vector<std::pair<QString, SampleType>> kinds{
            {"png", SampleType::U8}, {"png", SampleType::U16}, {"tif", SampleType::U16}, {"tif", SampleType::F32},
            {"bmp", SampleType::U8}, {"ppm", SampleType::U8},  {"exr", SampleType::F32}};
        for (const auto& [extension, type] : kinds) {
            const Image image = noise({37, 70, 3}, type, 1, 0, type == SampleType::U8 ? 256 : 65536);
            VERIFY_CLOSE(read(encoded(extension, {image})), image);
        }
        const Image bands = noise({9, 5, 7}, SampleType::U16);
        VERIFY_CLOSE(read(encoded("tif", {bands}, {{"planarconfig", "separate"}})), bands);
    }

    void theNameDoesNotMatter() {
        const Image image = noise({8, 6, 3});
        VERIFY_CLOSE(imageIn(folder_.write("what? <b>ü 100%.jpg", encoded("png", {image}))), image);
    }

    void alphaIsKeptApartAndUnmultiplied() {
        for (const QString extension : {"png", "tif"}) {
            const Image image = noise({8, 6, 4});
            const Page page = open(encoded(extension, {image}))->read(0);
            VERIFY_CLOSE(page.image, image.channels(0, 3));
            VERIFY_CLOSE(page.alpha, image.channel(3).scaledBy(1 / 255.0));
        }
        QCOMPARE(read(encoded("png", {noise({8, 6, 2})})).shape().channels, 1);
    }

    void everyOrientationComesOutUpright() {
        const std::vector<std::vector<float>> upright{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                                      {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                                      {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
        for (int turn = 1; turn <= 8; ++turn)
            VERIFY_CLOSE(
                read(rawTiff({{3, 2, "\1\2\3\4\5\6", {{TIFFTAG_BITSPERSAMPLE, 8}, {TIFFTAG_ORIENTATION, turn}}}})),
                imageOf(turn > 4 ? Shape{2, 3, 1} : Shape{3, 2, 1}, upright[turn - 1]));
        QCOMPARE(read(encoded("jpg", {noise({16, 8, 3})}, {{"Orientation", 6}})).shape(), (Shape{8, 16, 3}));
    }

    void oddDepthsKeepTheirNumbers() {
        const auto twelve = open(rawTiff({{2, 1, "\xff\xf1\x23", {{TIFFTAG_BITSPERSAMPLE, 12}}}}));
        VERIFY_CLOSE(twelve->read(0).image, imageOf({2, 1, 1}, {4095, 0x123}));
        QCOMPARE(twelve->info().encoding.white, 4095);
        VERIFY_CLOSE(read("P2\n# note\n3 1\n1023\n0 511 1023\n"), imageOf({3, 1, 1}, {0, 511, 1023}));
        VERIFY_CLOSE(read(rawTiff({{3, 1, "\xa0", {{TIFFTAG_BITSPERSAMPLE, 1}}}})), imageOf({3, 1, 1}, {255, 0, 255}));
        VERIFY_CLOSE(
            read(rawTiff(
                {{1, 1, "\1\1", {{TIFFTAG_BITSPERSAMPLE, 16}, {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE}}}})),
            imageOf({1, 1, 1}, {65535 - 257}));
        VERIFY_REFUSED(read(rawTiff({{8, 1, "\xa0"}})), "1-bit");
    }

    void brightDeepPnmIsExact() {
        VERIFY_CLOSE(read("P6 1 1 65535\n\x80\x01\xff\xff\x0a\x20"), imageOf({1, 1, 3}, {32769, 65535, 2592}));
        VERIFY_CLOSE(read("P2\r\n2 1\r\n40000\r\n39999 010\r\n"), imageOf({2, 1, 1}, {39999, 10}));
        VERIFY_REFUSED(read("P5 2 1 65535\n\x80\x01\xff"), "truncated");
        VERIFY_REFUSED(read("P2 2 1 65535\n7"), "truncated");
    }

    void tiledDoublesAreRead() {
        const Image image = noise({37, 21, 3}, SampleType::F32);
        const Image doubles(image.shape(), SampleType::F64);
        std::copy_n(image.plane<float>(), image.shape().samples(), doubles.plane<double>());
        for (const char* planes : {"contig", "separate"})
            VERIFY_CLOSE(read(encoded("tif", {doubles}, {{"tile", 16}, {"planarconfig", planes}})), image);
    }

    void aWebpComesOutUpright() {
        const QByteArray plain = encoded("webp", {noise({16, 8, 3})});
        const QByteArray exif = QByteArray::fromHex("49492a0008000000 0100 120103000100000006000000 00000000");
        const QByteArray body = "WEBPVP8X" + QByteArray::fromHex("0a000000 08000000 0f0000 070000") + plain.sliced(12) +
                                "EXIF" + QByteArray::fromHex("1a000000") + exif;
        const quint32 size = qToLittleEndian<quint32>(body.size());
        const Image turned = read("RIFF" + QByteArray(reinterpret_cast<const char*>(&size), 4) + body);
        QCOMPARE(turned.shape(), (Shape{8, 16, 3}));
        QCOMPARE(turned.value(0, 7), read(plain).value(0, 0));
    }

    void noSliceIsLostSilently() {
        const std::map<int, int> tags{{TIFFTAG_BITSPERSAMPLE, 8}};
        VERIFY_REFUSED(open(rawTiff({{1, 1, "\1\2", {{TIFFTAG_BITSPERSAMPLE, 8}, {TIFFTAG_IMAGEDEPTH, 2}}}})),
                       "volume");
        VERIFY_REFUSED(open(rawTiff({{1, 1, "\1\2", tags, R"({"truncated": true, "shape": [2, 1, 1]})"}})),
                       "one header");
        VERIFY_CLOSE(read(rawTiff({{1, 1, "\7\7", {{TIFFTAG_BITSPERSAMPLE, 8}, {TIFFTAG_SUBFILETYPE, 1}}},
                                   {2, 1, "\3\4", tags}})),
                     imageOf({2, 1, 1}, {3, 4}));
    }

    void palettesBecomeRgb() {
        QImage indexed(1, 1, QImage::Format_Indexed8);
        indexed.setColorTable({0xff000000, 0xff0a141e});
        indexed.fill(1);
        QVERIFY(indexed.save(folder_ / "indexed.png"));
        VERIFY_CLOSE(imageIn(folder_ / "indexed.png"), imageOf({1, 1, 3}, {10, 20, 30}));
    }

    void stacksPassOverPreviews() {
        const std::map<int, int> tags{{TIFFTAG_BITSPERSAMPLE, 8}};
        const auto reader = open(rawTiff(
            {{2, 1, "\1\2", tags, "ImageJ=1.53\nimages=2\nchannels=2\n"}, {1, 1, "\7\7", tags}, {2, 1, "\3\4", tags}}));
        QCOMPARE(reader->info().pages, 2);
        VERIFY_CLOSE(reader->read(1).image, imageOf({2, 1, 1}, {3, 4}));
        VERIFY_CLOSE(reader->read(0).image, imageOf({2, 1, 1}, {1, 2}));
        VERIFY_MENTIONS(reader->info().notices.join(' '), "passed over");
        VERIFY_MENTIONS(reader->info().notices.join(' '), "channels are separate pages");
        VERIFY_REFUSED(open(rawTiff({{2, 1, "\1\2", tags, "ImageJ=1.53\nimages=40\n"}})), "1 of its 40 pages");
    }

    void truncatedFilesAreRefused() {
        for (const QString extension : {"jpg", "png", "tif", "bmp", "ppm", "webp", "gif", "exr", "npy"}) {
            const Image image = noise({96, 80, 3}, extension == "exr" ? SampleType::F32 : SampleType::U8);
            const QByteArray whole = bytesOf(folder_.save("whole." + extension, image));
            QCOMPARE(read(whole).shape(), image.shape());
            VERIFY_REFUSED(read(whole.first(whole.size() * 2 / 3)), "truncated");
        }
    }

    void strayBytesInAJpegAreHarmless() {
        const QByteArray clean = encoded("jpg", {noise({16, 16, 3})});
        VERIFY_CLOSE(read(QByteArray(clean).insert(clean.indexOf("\xff\xdb"), "xx")), read(clean));
    }

    void whatIsNoImageIsRefusedWithTheCause() {
        VERIFY_REFUSED(read(""), "empty");
        VERIFY_REFUSED(read("<html>404</html>"), "not an image");
        VERIFY_REFUSED(imageIn(folder_ / "absent.png"), "missing");
        VERIFY_REFUSED(imageIn(folder_ / QString::fromUtf8("caf\xe9.png")), "UTF-8");
        VERIFY_REFUSED(open("P5 60000 60000 255\n"), "limit");
        VERIFY_REFUSED(open(rawTiff({{60000, 60000, "\1", {{TIFFTAG_BITSPERSAMPLE, 8}}}})), "limit");
    }

    void npyTypesAndOrders() {
        const Image expected = imageOf({2, 1, 1}, {1, -2});
        const std::map<QByteArray, QByteArray> samples{
            {"|i1", "01fe"},     {">i2", "0001fffe"},         {"<i4", "01000000feffffff"},
            {"<f2", "003c00c0"}, {">f4", "3f800000c0000000"}, {">f8", "3ff0000000000000c000000000000000"}};
        for (const auto& [type, hex] : samples)
            VERIFY_CLOSE(read(npy(type, "1, 2", QByteArray::fromHex(hex))), expected);
        VERIFY_CLOSE(read(npy("|u1", "2, 3", "\1\2\3\4\5\6", "True")), imageOf({3, 2, 1}, {1, 3, 5, 2, 4, 6}));
        VERIFY_CLOSE(read(npy("|u1", "1, 3, 2", "\1\2\3\4\5\6"), "hwc"), imageOf({3, 1, 2}, {1, 3, 5, 2, 4, 6}));
    }

    void npyAxesAreJudgedOrAskedFor() {
        const auto info = [&](const QByteArray& shape, const QString& layout = {}) {
            return open(npy("|u1", shape, QByteArray(1000, 1)), layout)->info();
        };
        QCOMPARE(info("7, 5, 3").layout, "hwc");
        QCOMPARE(info("2, 3, 7, 5").layout, "nchw");
        QCOMPARE(info("9, 5, 5").layout, "chw");
        VERIFY_MENTIONS(info("9, 5, 5").notices.join(' '), "9 channels");
        VERIFY_MENTIONS(info("32, 4, 4").notices.join(' '), "taken as hwc");
        QCOMPARE(info("5, 6, 7", "nhw").pages, 5);
        VERIFY_REFUSED(info("5, 6, 7"), "--layout");
        VERIFY_REFUSED(info("5, 6, 7", "nchw"), "does not fit");
    }

    void badNpyHeadersAreRefused() {
        const QByteArray some(64, 1);
        VERIFY_REFUSED(read(npy("|O", "2, 2", some)), "objects");
        VERIFY_REFUSED(read(npy("<c8", "2, 2", some)), "complex");
        VERIFY_REFUSED(read(npy("<f0", "2, 2", some)), "real numbers");
        VERIFY_REFUSED(read(npy("|u1", "0, 2", some)), "empty");
        VERIFY_REFUSED(read(npy("|u1", "4,", some)), "2 to 4 axes");
        VERIFY_REFUSED(read(npy("|u1", "-2, 2", some)), "damaged");
        VERIFY_REFUSED(read(npy("|u1", "99999999999999999999, 2", some)), "damaged");
        VERIFY_REFUSED(read(npy("<f8", "4294967296, 4294967296", some)), "truncated");
        VERIFY_REFUSED(read("\x93NUMPY\2"), "damaged");
    }

    void foldersAreScannedOnceInNaturalOrder() {
        const Folder root;
        for (const char* name : {"img10.png", "img2.PNG", "._img2.png", "notes.txt", "sub/a.jpg", "out/b.png"})
            root.write(name, "x");
        QVERIFY(QFile::link(root.path(), root / "sub/loop"));
        QStringList found;
        scan({root.path(), root / "img10.png"}, root / "out",
             [&](const FoundFile& file) { found << QDir(root.path()).relativeFilePath(file.path); });
        QCOMPARE(found, (QStringList{"img2.PNG", "img10.png", "sub/a.jpg"}));
    }
};

QTEST_GUILESS_MAIN(ReadingTest)
#include "reading_test.moc"
