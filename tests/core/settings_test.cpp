#include "core/engine/recipe_file.h"
#include "core/io/json_file.h"
#include "core/methods/presets.h"
#include "core/view/session_file.h"
#include "tests/support/support.h"

#include <QStringConverter>

using namespace normscope;
using namespace normscope::testing;

/// The fixtures are files of released versions. They never change.
class SettingsTest : public QObject {
    Q_OBJECT
    QDir fixtures_{NORMSCOPE_TESTS "/fixtures"};

    Workspace session(const QJsonObject& json) const {
        QStringList problems;
        return sessionFrom(json, fixtures_, problems);
    }

private Q_SLOTS:
    void version1RecipesOpenWhole() {
        QVERIFY(loadRecipe(fixtures_.filePath("recipe-v1.json")) ==
                recipeOf("lcn radius=7 sigma=2.5 floor=3 epsilon=0.01 channels=separate border=zero input-scale=unit "
                         "input-max=4095 gray=true resize=64x48 features=gabor range=-2:2"));
        VERIFY_CLOSE(compute(loadRecipe(fixtures_.filePath("whiten-v1.json")), imageOf({2, 1, 3}, {7})),
                     imageOf({2, 1, 3}, {6, 2.5, 4 / 3.0F, 0.75, 0.4F, 1 / 6.0F}), 1e-6);
    }

    void version1SessionsOpenWhole() {
        const Workspace workspace = session(readJson(fixtures_.filePath("session-v1.json")));
        QVERIFY(*workspace.inputs ==
                (std::vector<Input>{{fixtures_.filePath("photos/a.png")}, {fixtures_.filePath("maps.npy"), "chw"}}));
        QCOMPARE(workspace.current, 1);
        QVERIFY(workspace.recipe == recipeOf("zfnet"));
        VERIFY_CLOSE(compute(*workspace.pinned, imageOf({1, 1, 2}, {7})), imageOf({1, 1, 2}, {3, 1}));
        QCOMPARE(workspace.reference->path, fixtures_.filePath("theirs.npy"));
        const View view{Comparison::Wipe,
                        "gain",
                        ColourMap::Viridis,
                        2,
                        5,
                        {4, {0.25, 0.75}},
                        0.3,
                        true,
                        QPointF(0.1, 0.2),
                        3,
                        QLineF(0, 0.5, 1, 0.5),
                        {{"beta", {"0.5", "1"}}}};
        QVERIFY(workspace.view == view);
    }

    void whatIsSavedComesBack() {
        const Folder folder;
        for (const Preset& preset : presets()) {
            saveRecipe(preset.recipe, folder / "r.json");
            QVERIFY(loadRecipe(folder / "r.json") == preset.recipe);
        }
        const Workspace saved = session(readJson(fixtures_.filePath("session-v1.json")));
        saveSession(saved, folder / "s.json");
        QStringList problems;
        const Workspace loaded = sessionFrom(readJson(folder / "s.json"), folder.path(), problems);
        QVERIFY(*loaded.inputs == *saved.inputs && loaded.recipe == saved.recipe && loaded.view == saved.view);
    }

    void recipesAsEditorsSaveThem() {
        const Folder folder;
        const QString text = bytesOf(fixtures_.filePath("recipe-v1.json")).replace("\n", "\r\n");
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE})
            QVERIFY(loadRecipe(folder.write("r.json", QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(
                                                          text))) == loadRecipe(fixtures_.filePath("recipe-v1.json")));
    }

    void faultsAreRefusedByName() {
        const auto changed = [&](const char* name, const char* from, const char* to) {
            return parseJson(bytesOf(fixtures_.filePath(name)).replace(from, to));
        };
        const auto recipe = [&](const char* from, const char* to) {
            recipeFrom(changed("recipe-v1.json", from, to), {});
        };
        VERIFY_REFUSED(recipe("\"version\": 1", "\"version\": 2"), "version is 2");
        VERIFY_REFUSED(recipe("\"radius\"", "\"raduis\""), "raduis");
        VERIFY_REFUSED(recipe("\"radius\": 7", "\"radius\": [7]"), "radius");
        VERIFY_REFUSED(recipe("\"radius\": 7", "\"radius\": 7,"), "on line");
        VERIFY_REFUSED(session(changed("session-v1.json", "\"current\": 1", "\"current\": 2")), "current");
        VERIFY_REFUSED(session(changed("session-v1.json", "\"zoom\"", "\"zom\"")), "zom");
        VERIFY_REFUSED(session(changed("session-v1.json", "\"histograms\": true", "\"histograms\": 1")), "histograms");
    }

    void statisticsMustBeBesideTheRecipeAndUnchanged() {
        const Folder folder;
        saveRecipe(fittedOn(Recipe("whiten"), {noise({9, 9, 1}), noise({9, 9, 1}, SampleType::U8, 2)}),
                   folder / "r.json");
        const QString table = folder.files().last();
        folder.write(table, bytesOf(folder / table).chopped(8) + "tampered");
        VERIFY_REFUSED(loadRecipe(folder / "r.json"), "has changed");
        QVERIFY(QFile::remove(folder / table));
        VERIFY_REFUSED(loadRecipe(folder / "r.json"), table);
    }

    void statisticsOfTheWrongShapeAreRefused() {
        for (const char* method : {"whiten", "zca", "standardize over=set"}) {
            QJsonObject json = recipeJson(recipeOf(method));
            json["statistics"] = parseJson(R"({"images": 2, "fitted-on": [1, 1, 1], "table": [[1]]})");
            VERIFY_REFUSED(compute(recipeFrom(json, {}), noise({1, 1, 1})), "statistics");
        }
    }
};

QTEST_GUILESS_MAIN(SettingsTest)
#include "settings_test.moc"
