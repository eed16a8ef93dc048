#include "app/application.h"
#include "app/commands.h"
#include "app/console.h"
#include "core/analysis/python_code.h"
#include "core/engine/batch.h"
#include "core/engine/fit.h"
#include "core/engine/recipe_file.h"
#include "core/image/error.h"
#include "core/io/files.h"
#include "core/io/scan.h"
#include "ui/view/figure.h"

#include <QRegularExpression>

namespace normscope {
namespace {

/// What a command reads.
struct Sources {
    std::vector<Job> jobs;
    std::vector<Input> inputs;
    QSet<QString> identities; ///< Of those and the recipe.
};

Sources sourcesOf(const Options& options) {
    Sources sources;
    scan(options.inputs, options.text("output"), [&](const FoundFile& file) {
        sources.inputs.push_back({file.path, options.text("layout")});
        sources.jobs.push_back({sources.inputs.back(), file.depth});
        sources.identities.insert(identityOf(file.path));
    });
    if (sources.inputs.empty() && !options.inputs.isEmpty())
        throw UsageError("there are no images in " + options.inputs.join(", "));
    if (options.has("recipe"))
        sources.identities.insert(identityOf(options.text("recipe")));
    return sources;
}

/// The one output of a command other than `apply`.
QString freeOutput(const Options& options, const Sources& sources) {
    QString path = options.text("output");
    if (sources.identities.contains(identityOf(path)))
        throw UsageError(path + " is an input, and an input is never replaced");
    if (isTaken(path) && !options.has("overwrite"))
        throw UsageError(path + " exists; use --overwrite to replace it");
    return path;
}

/// Also says what the method has to say about flags that were given.
Recipe recipeOf(const Options& options) {
    Recipe recipe = options.recipe();
    for (const Hint& warning : recipe.method().warnings(recipe.values()))
        if (options.has(warning.key) || recipe.values().at(warning.key) != recipe.parameter(warning.key).initial)
            complain("note: " + warning.text);
    return recipe;
}

Recipe fittedOn(const Sources& sources, const Recipe& recipe, Console& console) {
    PageStore uncached(0);
    return fitted(recipe, sources.inputs, MixedSizes::Refuse, uncached, console.observer());
}

/// The index, from 0, and the count.
std::pair<int, int> shardOf(const Options& options) {
    if (!options.has("shard"))
        return {0, 1};
    const QRegularExpressionMatch match = QRegularExpression(R"(^(\d+)/(\d+)$)").match(options.text("shard"));
    const int index = match.captured(1).toInt();
    const int count = match.captured(2).toInt();
    if (index < 1 || index > count)
        throw UsageError("--shard must be I/N, with I from 1 to N");
    return {index - 1, count};
}

/// Chooses the format, and names the outputs.
void planOutputs(Batch& batch, const Options& options) {
    const QString output = options.text("output");
    if (output.isEmpty())
        throw UsageError("the output's name is empty");
    const bool oneFile = options.inputs.size() == 1 && !QFileInfo(options.inputs[0]).isDir();
    const Format* ofName = oneFile ? formatOfPath(output) : nullptr;
    batch.format = options.has("format") ? &formatNamed(options.text("format"))
                   : ofName              ? ofName
                                         : &defaultFormat(batch.recipe.method());
    if (ofName && ofName->extensions != batch.format->extensions)
        throw UsageError(QString("--format %1 does not go with the name %2").arg(batch.format->name, output));
    if (ofName) {
        batch.jobs[0].output = output;
        return;
    }
    if (QFileInfo(output).isFile())
        throw UsageError(output + " is a file, and the outputs need a folder");
    nameOutputs(batch.jobs, output, *batch.format);
    if (!isTaken(output) && imageExtensions().contains(QFileInfo(output).suffix(), Qt::CaseInsensitive))
        complain(QString("note: %1 becomes a folder of %2 files").arg(output, batch.format->name));
    if ((options.has("skip-existing") || options.has("shard")) &&
        std::ranges::count(options.inputs, identityOf(output), identityOf) > 0)
        throw UsageError(
            output +
            " is also an input folder, so earlier results would be taken for inputs; choose another output folder");
}

} // namespace

int applyCommand(const Options& options) {
    Batch batch{.recipe = recipeOf(options),
                .existing = options.has("overwrite")       ? Existing::Overwrite
                            : options.has("skip-existing") ? Existing::Skip
                                                           : Existing::Refuse};
    const auto [shard, shards] = shardOf(options);
    Sources sources = sourcesOf(options);
    batch.jobs = std::move(sources.jobs);
    batch.inputs = sources.identities;
    planOutputs(batch, options);
    std::vector<Job> share;
    for (std::size_t index = shard; index < batch.jobs.size(); index += shards)
        share.push_back(std::move(batch.jobs[index]));
    batch.jobs = std::move(share);

    Console console;
    batch.recipe = fittedOn(sources, batch.recipe, console);
    runBatch(batch, console.observer());
    return console.status();
}

int recipeCommand(const Options& options) {
    const Recipe recipe = recipeOf(options);
    const Sources sources = sourcesOf(options);
    const QString output = freeOutput(options, sources);
    Console console;
    if (sources.inputs.empty() && recipe.needsFit())
        complain(
            "note: without inputs the recipe holds no statistics, and will be fitted on whatever it is applied to");
    saveRecipe(sources.inputs.empty() ? recipe : fittedOn(sources, recipe.withStatistics(nullptr), console), output);
    return console.status();
}

int codeCommand(const Options& options) {
    const Recipe recipe = recipeOf(options);
    const QString output = freeOutput(options, sourcesOf(options));
    const PythonFile file = pythonFileOf(recipe, options.text("to") == "numpy" ? Target::NumPy : Target::PyTorch);
    savePython(file, output);
    if (!file.tableName.isEmpty())
        complain("note: keep " + file.tableName + " beside " + output);
    return 0;
}

int sheetCommand(const Options& options) {
    const Recipe recipe = recipeOf(options);
    const Sources sources = sourcesOf(options);
    const QString output = freeOutput(options, sources);
    if (!Figure::canSave(output))
        throw UsageError("a sheet's name must end in .png, .svg or .pdf");
    std::vector<Variation> variations;
    for (const QString& text : options.has("vary") ? options.given.at("vary") : QStringList()) {
        if (!text.contains('='))
            throw UsageError("--vary must be NAME=V1,V2,...");
        variations.push_back({text.section('=', 0, 0), text.section('=', 1).split(',')});
    }
    const ViewRequest request = sheetRequest(std::make_shared<std::vector<Input>>(sources.inputs), recipe, variations);

    // Text needs fonts, and so an application, but no display.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const auto application = newApplication();
    PageStore store(std::size_t{256} << 20);
    Console console;
    const Figure figure(request, {}, store, console.observer());
    figure.save(output);
    if (console.status() == 0) // Otherwise the panes only repeat what has been said.
        std::ranges::for_each(figure.errors(), complain);
    return figure.errors().isEmpty() ? console.status() : 1;
}

} // namespace normscope
