#include "core/analysis/spelling.h"
#include "core/methods/presets.h"
#include "core/methods/registry.h"
#include "tests/support/support.h"

#include <QRegularExpression>

using namespace normscope;
using namespace normscope::testing;

namespace {

QString page(const QString& name) {
    return bytesOf(NORMSCOPE_TESTS "/../docs/" + name);
}

/// All of a page's code blocks in one language.
QString codeIn(const QString& text, const QString& language) {
    QString code;
    for (const QRegularExpressionMatch& block :
         QRegularExpression("(?s)```" + language + "\n(.*?)```").globalMatch(text))
        code += block.captured(1);
    return code;
}

QString tableOf(const std::vector<Parameter>& parameters) {
    QString table = "|---|---|---|---|\n";
    for (const Parameter& each : parameters)
        table +=
            QString("| `--%1` | %2 | %3 | %4 |\n").arg(each.key, each.text(each.initial), each.allowed(), each.help);
    return table + '\n';
}

} // namespace

class DocsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void theTablesAreTheDeclarations() {
        const QString text = page("methods.md");
        VERIFY_MENTIONS(text, tableOf(preparationParameters()));
        VERIFY_MENTIONS(text, tableOf(displayParameters()));
        for (const Method& method : methods())
            VERIFY_MENTIONS(text, method.parameters.empty() ? '`' + method.name + '`' : tableOf(method.parameters));
        for (const Preset& preset : presets())
            VERIFY_MENTIONS(text,
                            QString("| `%1` | %2 | `%3` |").arg(preset.name, preset.source, flagsOf(preset.recipe)));
    }

    void theCommandsRun() {
        const Folder folder;
        for (int seed = 0; const char* name : {"photo.jpg", "train/a.jpg", "train/b.jpg", "train/c.png", "val/d.jpg"})
            folder.save(name, noise({48, 32, 3}, SampleType::U8, ++seed));
        folder.save("x.npy", noise({13, 13, 16}, SampleType::F32));
        const QString script = codeIn(page("command-line.md"), "sh");
        QCOMPARE_GT(script.count("normscope "), 10);
        const Outcome outcome = folder.shell(script);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
    }

    void theExampleBuildsAgainstTheInstalledPackage() {
        const Folder folder;
        const Image photo = noise({20, 10, 3});
        folder.save("photo.png", photo);
        folder.write("CMakeLists.txt", codeIn(page("library.md"), "cmake").toUtf8());
        folder.write("example.cpp", codeIn(page("library.md"), "cpp").toUtf8());
        const Outcome outcome =
            folder.shell("export CXX='" NORMSCOPE_COMPILER "' CXXFLAGS='" NORMSCOPE_FLAGS
                         "' CMAKE_GENERATOR='" NORMSCOPE_GENERATOR "'\n"
                         "cmake='" NORMSCOPE_CMAKE "'\n"
                         "{ \"$cmake\" --install '" NORMSCOPE_BUILD "' --prefix installed >/dev/null\n"
                         "  \"$cmake\" -B build -D CMAKE_PREFIX_PATH=\"$PWD/installed\"; \"$cmake\" --build build\n"
                         "  installed/bin/normscope apply photo.png -o made.png; } >&2\n"
                         "build/example");
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        QCOMPARE_LT(std::abs(outcome.out.toDouble() - reference::lcn(photo, {8})(0, 0, 0)), 1e-4);
    }
};

QTEST_GUILESS_MAIN(DocsTest)
#include "docs_test.moc"
