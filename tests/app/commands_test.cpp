#include "core/analysis/spelling.h"
#include "core/engine/recipe_file.h"
#include "core/io/json_file.h"
#include "core/methods/registry.h"
#include "tests/support/support.h"

#include <QImage>
#include <QXmlStreamReader>

using namespace normscope;
using namespace normscope::testing;

class CommandsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aFitOnTrainingDataAppliesAfterAMove() {
        const Folder folder;
        const std::vector set{noise({20, 10, 3}), noise({20, 10, 3}, SampleType::U8, 2)};
        const Image unseen = noise({20, 10, 3}, SampleType::U8, 3);
        folder.save("new.png", unseen);
        for (const Recipe& recipe : {recipeOf("whiten epsilon=5"), recipeOf("zca"), recipeOf("standardize over=set")}) {
            folder.save("train/a.png", set[0]);
            folder.save("train/b.png", set[1]);
            const Outcome outcome = folder.shell("normscope recipe train -o here/r.json " + flagsOf(recipe) +
                                                 "\nrm -rf train there; mv here there\n"
                                                 "normscope apply new.png --recipe there/r.json -o y.npy --overwrite");
            QCOMPARE(outcome.errors, "");
            VERIFY_CLOSE(imageIn(folder / "y.npy"), compute(fittedOn(recipe, set), unseen), 1e-5);
        }
    }

    void exportsCarryTheirSettings() {
        const Folder folder;
        folder.save("a.png", noise({20, 10, 3}));
        for (const QString name : {"made.png", "made.tif"}) {
            const QString script = "normscope apply a.png -o %1 --preset article-lcn --floor 3\n"
                                   "normscope recipe --recipe %1 --radius 9 -o r.json --overwrite";
            QCOMPARE(folder.shell(script.arg(name)).errors, "");
            QVERIFY(loadRecipe(folder / "r.json") == recipeOf("article-lcn floor=3 radius=9"));
        }
        VERIFY_REFUSED(loadRecipe(folder / "a.png"), "holds no settings");
    }

    void aCopiedCommandSurvivesTheShell() {
        const Folder folder;
        const QString name = "-it's a \"$(cat)\" <b>&.png";
        const Recipe recipe = recipeOf("lcn radius=3 gray=true range=-1:1");
        const Image image = noise({20, 10, 3});
        folder.save(name, image);
        QCOMPARE(folder.shell(commandOf(recipe, std::vector<Input>{{name}}, "my result.tif")).errors, "");
        QVERIFY(loadRecipe(folder / "my result.tif") == recipe);
    }

    void identifyPrintsJson() {
        const Folder folder;
        folder.save("x.npy", noise({9, 9, 12}, SampleType::F32));
        const QJsonObject found = parseJson(
            folder.shell("normscope apply x.npy -o y.npy --preset alexnet; normscope identify x.npy y.npy --json")
                .out.toUtf8());
        QCOMPARE(found["size"], 5);
        QCOMPARE(found["coefficient"], 1e-4);
        QCOMPARE(found["equivalents"]["pytorch"]["alpha"], 5e-4);
        QCOMPARE(folder.shell("normscope apply x.npy -o z.npy --method lcn; normscope identify x.npy z.npy").status, 1);
    }

    void sheetsNeedNoDisplayAndKeepNamesAsText() {
        const Folder folder;
        folder.save("in/<b>&'.png", noise({40, 30, 3}));
        const Outcome outcome =
            folder.shell("unset DISPLAY WAYLAND_DISPLAY; normscope sheet in -o s.svg; normscope sheet in -o s.pdf\n"
                         "normscope sheet in -o s.png --vary beta=0.5,0.75,1 --vary k=1,2");
        QCOMPARE(outcome.status, 0);
        QVERIFY(bytesOf(folder / "s.pdf").startsWith("%PDF"));
        QCOMPARE(QImage(folder / "s.png").size(), QSize(2016, 1200));
        QXmlStreamReader svg(bytesOf(folder / "s.svg"));
        svg.readNextStartElement();
        VERIFY_MENTIONS(svg.readElementText(QXmlStreamReader::IncludeChildElements), "<b>&'.png");
        QVERIFY(!svg.hasError());
    }

    void everyDeclaredSettingIsListedAndHasAFlag() {
        const Folder folder;
        const QString help = folder.shell("normscope apply --help").out;
        const QJsonArray listed = parseJson(folder.shell("normscope methods --json").out.toUtf8())["methods"].toArray();
        for (int index = 0; const Method& method : methods()) {
            QCOMPARE(listed[index++]["parameters"].toArray().size(), std::ssize(method.parameters));
            for (const Parameter& parameter : method.parameters)
                VERIFY_MENTIONS(help, "--" + parameter.key + ' ');
        }
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
