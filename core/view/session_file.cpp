#include "core/view/session_file.h"

#include "core/engine/recipe_file.h"
#include "core/image/error.h"
#include "core/io/json_file.h"

namespace normscope {
namespace {

constexpr JsonFormat format{"normscope-session", 1};

/// In the order of their enumerations.
const QStringList& comparisonNames() {
    static const QStringList names{"side-by-side", "wipe", "difference", "sweep"};
    return names;
}

const QStringList& colourNames() {
    static const QStringList names{"gray", "viridis", "diverging"};
    return names;
}

template <class Enum>
Enum choiceIn(const QJsonObject& json, const QString& key, const QStringList& names) {
    const qsizetype index = names.indexOf(json[key].toString());
    if (index < 0)
        throw Error(QString("“%1” must be one of %2").arg(key, names.join(", ")));
    return static_cast<Enum>(index);
}

double numberIn(const QJsonObject& json, const QString& key, double least, double most) {
    const double number = json[key].toDouble();
    if (!json[key].isDouble() || number < least || number > most)
        throw Error(QString("“%1” must be a number from %2 to %3").arg(key, exactText(least), exactText(most)));
    return number;
}

int indexIn(const QJsonObject& json, const QString& key, int least = 0) {
    return static_cast<int>(numberIn(json, key, least, static_cast<double>(maxSamples)));
}

QJsonValue valueIn(const QJsonObject& json, const QString& key, QJsonValue::Type type, const QString& kind) {
    if (json[key].type() != type)
        throw Error(QString("“%1” must be %2").arg(key, kind));
    return json[key];
}

QJsonArray listIn(const QJsonObject& json, const QString& key) {
    return valueIn(json, key, QJsonValue::Array, "a list").toArray();
}

QString textIn(const QJsonObject& json, const QString& key) {
    return valueIn(json, key, QJsonValue::String, "text").toString();
}

QJsonArray placeJson(QPointF place) {
    return {place.x(), place.y()};
}

QPointF placeIn(const QJsonValue& value, const QString& name) {
    const Numbers shares = numbersIn(value, name, 2);
    return {std::clamp(shares[0], 0.0, 1.0), std::clamp(shares[1], 0.0, 1.0)};
}

QJsonObject viewJson(const View& view) {
    QJsonArray sweep;
    for (const Variation& variation : view.sweep)
        sweep.append(QJsonObject{{"key", variation.key}, {"values", QJsonArray::fromStringList(variation.values)}});
    return {{"comparison", comparisonNames()[static_cast<int>(view.comparison)]},
            {"stage", view.stage},
            {"colours", colourNames()[static_cast<int>(view.colours)]},
            {"page", view.page},
            {"channel", view.channel},
            {"zoom", view.camera.zoom},
            {"centre", placeJson(view.camera.centre)},
            {"wipe", view.wipe},
            {"histograms", view.histograms},
            {"pin", view.pin ? placeJson(*view.pin) : QJsonValue()},
            {"pinned-channel", view.pinnedChannel},
            {"profile",
             view.profile ? QJsonArray{placeJson(view.profile->p1()), placeJson(view.profile->p2())} : QJsonValue()},
            {"sweep", sweep}};
}

View viewFrom(const QJsonValue& value) {
    const QJsonObject json = objectIn(value, "view", viewJson({}).keys());
    View view{.comparison = choiceIn<Comparison>(json, "comparison", comparisonNames()),
              .stage = textIn(json, "stage"),
              .colours = choiceIn<ColourMap>(json, "colours", colourNames()),
              .page = indexIn(json, "page"),
              .channel = indexIn(json, "channel", -1),
              .camera = {numberIn(json, "zoom", 0, 1e6), placeIn(json["centre"], "centre")},
              .wipe = numberIn(json, "wipe", 0, 1),
              .histograms = valueIn(json, "histograms", QJsonValue::Bool, "true or false").toBool(),
              .pinnedChannel = indexIn(json, "pinned-channel")};
    if (!json["pin"].isNull())
        view.pin = placeIn(json["pin"], "pin");
    if (!json["profile"].isNull())
        view.profile = {placeIn(json["profile"][0], "profile"), placeIn(json["profile"][1], "profile")};
    for (const QJsonValue each : listIn(json, "sweep")) {
        const QJsonObject variation = objectIn(each, "sweep", {"key", "values"});
        view.sweep.push_back(
            {textIn(variation, "key"), QVariant(listIn(variation, "values").toVariantList()).toStringList()});
    }
    return view;
}

QJsonObject inputJson(const Input& input, const QDir& folder) {
    return {{"path", folder.relativeFilePath(QFileInfo(input.path).absoluteFilePath())}, {"layout", input.layout}};
}

Input inputFrom(const QJsonValue& value, const QDir& folder) {
    const QJsonObject json = objectIn(value, "files", {"path", "layout"});
    const QString layout = textIn(json, "layout");
    if (json["path"].toString().isEmpty() || (!layout.isEmpty() && !tensorLayouts().contains(layout)))
        throw Error("each of “files” needs a “path”, and a “layout” that is empty or one of " +
                    tensorLayouts().join(", "));
    return {QDir::cleanPath(folder.absoluteFilePath(json["path"].toString())), layout};
}

Recipe recipeIn(QJsonObject json, const QDir& folder, QStringList& problems) {
    try {
        return recipeFrom(json, folder);
    } catch (const Error& failure) {
        json.remove("statistics");
        Recipe unfitted = recipeFrom(json, folder);
        problems << messageOf(failure) + "; they are fitted on the open images instead";
        return unfitted;
    }
}

} // namespace

void saveSession(const Workspace& workspace, const QString& path) {
    const QDir folder = QFileInfo(path).absoluteDir();
    QJsonArray files;
    for (const Input& input : *workspace.inputs)
        files.append(inputJson(input, folder));
    saveStatistics(workspace.recipe, folder);
    if (workspace.pinned)
        saveStatistics(*workspace.pinned, folder);
    writeJson(path,
              format.stamp({{"files", files},
                            {"current", workspace.current},
                            {"recipe", recipeJson(workspace.recipe)},
                            {"pinned", workspace.pinned ? recipeJson(*workspace.pinned) : QJsonValue()},
                            {"reference", workspace.reference ? inputJson(*workspace.reference, folder) : QJsonValue()},
                            {"view", viewJson(workspace.view)}}));
}

Workspace sessionFrom(const QJsonObject& json, const QDir& folder, QStringList& problems) {
    format.check(json, {"files", "current", "recipe", "pinned", "reference", "view"});
    std::vector<Input> inputs;
    for (const QJsonValue each : listIn(json, "files"))
        inputs.push_back(inputFrom(each, folder));
    const int current =
        static_cast<int>(numberIn(json, "current", 0, std::max(0.0, static_cast<double>(inputs.size()) - 1)));
    Workspace workspace{.inputs = std::make_shared<std::vector<Input>>(std::move(inputs)),
                        .current = current,
                        .recipe = recipeIn(json["recipe"].toObject(), folder, problems),
                        .view = viewFrom(json["view"])};
    if (!json["pinned"].isNull())
        workspace.pinned = recipeIn(json["pinned"].toObject(), folder, problems);
    if (!json["reference"].isNull())
        workspace.reference = inputFrom(json["reference"], folder);
    if (workspace.view.comparison == Comparison::Sweep)
        sweepCells(workspace.recipe, workspace.view.sweep);
    return workspace;
}

bool isSession(const QJsonObject& json) {
    return json["format"] == format.name;
}

} // namespace normscope
