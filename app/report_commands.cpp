#include "app/commands.h"
#include "app/console.h"
#include "core/analysis/identify.h"
#include "core/analysis/spelling.h"
#include "core/engine/recipe_file.h"
#include "core/image/error.h"
#include "core/methods/lrn.h"
#include "core/methods/presets.h"
#include "core/methods/registry.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <cmath>

namespace normscope {
namespace {

void printJson(const QJsonObject& json) {
    print(QString::fromUtf8(QJsonDocument(json).toJson()).trimmed());
}

QJsonArray parametersJson(const std::vector<Parameter>& parameters) {
    QJsonArray all;
    for (const Parameter& each : parameters) {
        QJsonObject json{
            {"name", each.key}, {"default", jsonOf(each.initial)}, {"allowed", each.allowed()}, {"help", each.help}};
        if (!each.words.isEmpty())
            json["choices"] = QJsonArray::fromStringList(each.words);
        if (each.kind == Kind::Real || each.kind == Kind::Integer)
            json[each.strict ? "above" : "minimum"] = each.least;
        if (std::isfinite(each.most))
            json["maximum"] = each.most;
        if (each.slider)
            json["slider"] = QJsonObject{
                {"from", each.slider->from}, {"to", each.slider->to}, {"logarithmic", each.slider->logarithmic}};
        all.append(json);
    }
    return all;
}

QJsonObject methodsJson() {
    QJsonArray all;
    for (const Method& method : methods())
        all.append(QJsonObject{
            {"name", method.name}, {"summary", method.summary}, {"parameters", parametersJson(method.parameters)}});
    QJsonArray named;
    for (const Preset& preset : presets())
        named.append(
            QJsonObject{{"name", preset.name}, {"source", preset.source}, {"recipe", recipeJson(preset.recipe)}});
    return {{"methods", all},
            {"preparation", parametersJson(preparationParameters())},
            {"display", parametersJson(displayParameters())},
            {"presets", named}};
}

void printParameters(const QString& heading, const std::vector<Parameter>& parameters) {
    print(heading);
    for (const Parameter& each : parameters)
        print(QString("  --%1 %2 %3")
                  .arg(each.key.leftJustified(12), each.text(each.initial).leftJustified(8), each.allowed()));
    print({});
}

QJsonObject identificationJson(const Identification& found) {
    const LrnForm& form = found.form;
    QJsonObject equivalents;
    for (const QString& convention : lrnConventions())
        if (const std::optional<Values> values = lrnValuesOf(form, convention))
            equivalents[convention] = jsonOf(*values);
    return {{"match", found.match},        {"size", form.size},
            {"before", form.before},       {"coefficient", form.a},
            {"beta", form.beta},           {"k", form.k},
            {"max_error", found.maxError}, {"region", form.within ? "within" : "across"},
            {"equivalents", equivalents},  {"remarks", QJsonArray::fromStringList(found.remarks)}};
}

} // namespace

int methodsCommand(const Options& options) {
    if (options.has("json")) {
        printJson(methodsJson());
        return 0;
    }
    for (const Method& method : methods())
        printParameters(method.name + ": " + method.summary, method.parameters);
    printParameters("Preparation, for every method", preparationParameters());
    printParameters("Pictures", displayParameters());
    print("Presets");
    for (const Preset& preset : presets())
        print("  " + preset.name.leftJustified(20) + flagsOf(preset.recipe));
    return 0;
}

int identifyCommand(const Options& options) {
    if (options.inputs.size() != 2)
        throw UsageError("identify needs two files: the input and the output");
    const Identification found = identify({options.inputs[0], options.text("layout")}, {options.inputs[1]});
    if (options.has("json")) {
        printJson(identificationJson(found));
    } else {
        print(describe(found));
        for (const Spelling& spelling : found.match ? spellingsOf(found.form) : std::vector<Spelling>())
            print("  " + spelling.framework.leftJustified(12) + (spelling.exists ? "" : "None. ") + spelling.text);
    }
    return found.match ? 0 : 1;
}

} // namespace normscope
