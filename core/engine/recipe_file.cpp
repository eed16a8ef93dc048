#include "core/engine/recipe_file.h"

#include "core/image/error.h"
#include "core/io/files.h"
#include "core/io/json_file.h"
#include "core/io/npy_reader.h"
#include "core/io/number_writers.h"

#include <QRegularExpression>

#include <cmath>

namespace normscope {
namespace {

constexpr JsonFormat format{"normscope-recipe", 1};

/// A few means and deviations are easier to read, and to keep, in the recipe itself.
bool isSmall(const Image& table) {
    const auto* first = table.plane<double>();
    return table.shape().samples() <= 32 && table.shape().channels == 1 && table.type() == SampleType::F64 &&
           std::all_of(first, first + table.shape().samples(), [](double value) { return std::isfinite(value); });
}

QString fileNameOf(const QString& hash) {
    return "statistics-" + hash + ".npy";
}

Value valueOf(const QJsonValue& json, const QString& key) {
    if (json.isArray())
        return numbersIn(json, key);
    if (json.isDouble())
        return json.toDouble();
    if (json.isBool())
        return json.toBool();
    return json.toString("null");
}

Values sectionFrom(const QJsonObject& json, const QString& name, const std::vector<Parameter>& parameters) {
    QStringList keys;
    for (const Parameter& each : parameters)
        keys << each.key;
    const QJsonObject section = objectIn(json[name], name, keys);
    Values values;
    for (const QString& key : section.keys())
        values[key] = valueOf(section[key], key);
    return values;
}

QJsonObject statisticsJson(const Statistics& statistics) {
    const Shape& sample = statistics.sample();
    QJsonObject json{{"images", statistics.images()},
                     {"fitted-on", QJsonArray{sample.height, sample.width, sample.channels}}};
    const Image& table = statistics.table();
    if (!isSmall(table)) {
        json["hash"] = statistics.hash();
        return json;
    }
    QJsonArray rows;
    for (int y = 0; y < table.shape().height; ++y) {
        const double* row = table.plane<double>() + table.shape().indexOf(0, y);
        rows.append(arrayOf({row, row + table.shape().width}));
    }
    json["table"] = rows;
    return json;
}

Image inlineTable(const QJsonArray& rows) {
    Image table(checkedShape(rows.at(0).toArray().size(), rows.size(), 1), SampleType::F64);
    for (int y = 0; y < rows.size(); ++y)
        std::ranges::copy(numbersIn(rows[y], "table", table.shape().width),
                          table.plane<double>() + table.shape().indexOf(0, y));
    return table;
}

std::shared_ptr<const Statistics> statisticsFrom(const QJsonValue& value, const QDir& folder) {
    const QJsonObject json = objectIn(value, "statistics", {"images", "fitted-on", "hash", "table"});
    const QJsonArray shape = arrayOf(numbersIn(json["fitted-on"], "fitted-on", 3));
    const Shape sample = checkedShape(shape[1].toInt(), shape[0].toInt(), shape[2].toInt());
    if (json.contains("table"))
        return std::make_shared<Statistics>(inlineTable(json["table"].toArray()), json["images"].toInt(), sample);

    const QString hash = json["hash"].toString();
    if (!hash.contains(QRegularExpression("^[0-9a-f]{32}$")))
        throw Error("“statistics” needs a hash of 32 hexadecimal digits, or a table");
    try {
        auto statistics = std::make_shared<Statistics>(readNpyTable(*openForReading(folder.filePath(fileNameOf(hash)))),
                                                       json["images"].toInt(), sample);
        if (statistics->hash() != hash)
            throw Error("its content has changed");
        return statistics;
    } catch (const Error& failure) {
        throw Error(
            QString("its fitted statistics must be beside it, in %1: %2").arg(fileNameOf(hash), messageOf(failure)));
    }
}

} // namespace

QJsonValue jsonOf(const Value& value) {
    return std::visit(
        []<class T>(const T& held) -> QJsonValue {
            if constexpr (std::is_same_v<T, Numbers>)
                return arrayOf(held);
            else
                return held;
        },
        value);
}

QJsonObject jsonOf(const Values& values) {
    QJsonObject section;
    for (const auto& [key, value] : values)
        section[key] = jsonOf(value);
    return section;
}

QJsonObject recipeJson(const Recipe& recipe) {
    QJsonObject json = format.stamp({{"method", recipe.method().name},
                                     {"preparation", jsonOf(recipe.valuesOf(preparationParameters()))},
                                     {"parameters", jsonOf(recipe.valuesOf(recipe.method().parameters))},
                                     {"display", jsonOf(recipe.valuesOf(displayParameters()))}});
    if (recipe.statistics())
        json["statistics"] = statisticsJson(*recipe.statistics());
    return json;
}

Recipe recipeFrom(const QJsonObject& json, const QDir& folder) {
    format.check(json, {"method", "preparation", "parameters", "display", "statistics"});
    const Recipe defaults(json["method"].toString());
    Recipe recipe = defaults.with(sectionFrom(json, "preparation", preparationParameters()))
                        .with(sectionFrom(json, "parameters", defaults.method().parameters))
                        .with(sectionFrom(json, "display", displayParameters()));
    if (!json.contains("statistics"))
        return recipe;
    if (!recipe.needsFit())
        throw Error("it has “statistics”, but its settings use none");
    return recipe.withStatistics(statisticsFrom(json["statistics"], folder));
}

void saveStatistics(const Recipe& recipe, const QDir& folder) {
    if (const auto& statistics = recipe.statistics(); statistics && !isSmall(statistics->table()))
        writeWhole(folder.filePath(fileNameOf(statistics->hash())),
                   [&](QFileDevice& file) { writeNpyTable(file, statistics->table()); });
}

void saveRecipe(const Recipe& recipe, const QString& path) {
    saveStatistics(recipe, QFileInfo(path).dir());
    writeJson(path, recipeJson(recipe));
}

Recipe loadRecipe(const QString& path) {
    const QDir folder = QFileInfo(path).dir();
    if (!imageExtensions().contains(QFileInfo(path).suffix(), Qt::CaseInsensitive))
        return recipeFrom(readJson(path), folder);
    const QString embedded = openReader({path})->info().embeddedRecipe;
    if (embedded.isEmpty())
        throw Error("it holds no settings; only PNG and TIFF files exported by Normscope do");
    return recipeFrom(parseJson(embedded.toUtf8()), folder);
}

} // namespace normscope
