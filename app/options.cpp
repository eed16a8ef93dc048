#include "app/options.h"

#include "core/engine/formats.h"
#include "core/engine/recipe_file.h"
#include "core/image/error.h"
#include "core/methods/presets.h"
#include "core/methods/registry.h"

#include <CLI/CLI.hpp>
#include <QFile>

namespace normscope {
namespace {

/// Every method's parameters by key, since one flag may serve several methods.
using Declarations = std::vector<std::pair<QString, const Parameter*>>;

Declarations allParameters() {
    Declarations all;
    for (const Parameter& parameter : preparationParameters())
        all.emplace_back("Preparation", &parameter);
    for (const Method& method : methods())
        for (const Parameter& parameter : method.parameters)
            all.emplace_back("Method " + method.name, &parameter);
    for (const Parameter& parameter : displayParameters())
        all.emplace_back("Pictures", &parameter);
    return all;
}

CLI::Option* addValue(CLI::App& app, const std::string& names, const std::string& kind, const QString& help) {
    return app.add_option(names)
        ->description(help.toStdString())
        ->type_name(kind)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void addLayout(CLI::App& app) {
    std::vector<std::string> layouts;
    for (const QString& layout : tensorLayouts())
        layouts.push_back(layout.toStdString());
    addValue(app, "--layout", "AXES", "The axes of .npy inputs; judged from their shape if not given")
        ->check(CLI::IsMember(layouts));
}

void addSettings(CLI::App& app) {
    addValue(app, "--method", "NAME", "The method (default lrn); `normscope methods` lists them");
    addValue(app, "--preset", "NAME", "Start from a preset");
    addValue(app, "--recipe", "FILE", "Start from a recipe, or from a PNG or TIFF that Normscope made")
        ->excludes("--preset");
    for (const auto& [group, parameter] : allParameters()) {
        const std::string name = "--" + parameter->key.toStdString();
        if (CLI::Option* shared = app.get_option_no_throw(name)) {
            shared->group("Several methods")
                ->description("A small number that keeps the divisor from 0; `normscope methods` has the defaults");
        } else if (parameter->kind == Kind::Flag) {
            app.add_flag(name + ",!--no-" + name.substr(2))
                ->description(parameter->help.toStdString())
                ->group(group.toStdString());
        } else {
            addValue(app, name, "VALUE",
                     QString("%1 (%2; default %3)")
                         .arg(parameter->help, parameter->allowed(), parameter->text(parameter->initial)))
                ->group(group.toStdString());
        }
    }
}

CLI::Option* addInputs(CLI::App& app, const std::string& help) {
    addLayout(app);
    return app.add_option("INPUT")
        ->description(help)
        ->type_name("")
        ->expected(0, -1)
        ->allow_extra_args()
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

CLI::App& addWriter(CLI::App& app, const std::string& name, const std::string& purpose, const QString& output) {
    CLI::App& command = *app.add_subcommand(name, purpose);
    addValue(command, "-o,--output", "OUT", output)->required();
    command.add_flag("--overwrite")->description("Replace outputs that exist");
    return command;
}

void addCommands(CLI::App& app) {
    CLI::App& apply = addWriter(app, "apply", "Normalize files; needs no display",
                                "A file, for one input and a known extension; otherwise a folder");
    addInputs(apply, "Images, and folders of them")->required();
    addValue(apply, "--format", "KIND",
             formatNames().join(", ") + " (default png; npy for methods whose scale matters)");
    apply.add_flag("--skip-existing")->description("Keep outputs that exist, to resume a run")->excludes("--overwrite");
    addValue(apply, "--shard", "I/N", "Write only every Nth output, from the Ith");

    CLI::App& recipe =
        addWriter(app, "recipe", "Save settings, with any statistics fitted on the inputs", "The .json file");
    addInputs(recipe, "The set to fit on");

    CLI::App& code = addWriter(app, "code", "Write a recipe as Python", "The .py file");
    addValue(code, "--to", "TARGET", "The library to write for")
        ->required()
        ->check(CLI::IsMember({"numpy", "pytorch"}));

    CLI::App& identify = *app.add_subcommand("identify", "Find the LRN settings that turn one array into another");
    addInputs(identify, "The input, then the output")->required();
    identify.add_flag("--json")->description("Print JSON");

    CLI::App& sheet = addWriter(app, "sheet", "Make a figure; needs no display", "A .png, .svg or .pdf file");
    addInputs(sheet, "Images, and folders of them")->required();
    addValue(sheet, "--vary", "NAME=V1,V2,...", "Sweep a setting, `method` or `preset`; once or twice");

    app.add_subcommand("methods", "List the methods, their settings and the presets")
        ->add_flag("--json")
        ->description("Print JSON");
    for (CLI::App* command : {&apply, &recipe, &code, &sheet})
        addSettings(*command);
}

Options optionsOf(const CLI::App& command) {
    Options options{command.get_parent() ? QString::fromStdString(command.get_name()) : QString()};
    for (const CLI::Option* option : command.get_options())
        for (const std::string& result : option->results())
            (option->get_positional() ? options.inputs
                                      : options.given[QString::fromStdString(option->get_lnames().at(0))])
                << QFile::decodeName(result.c_str());
    return options;
}

Recipe baseOf(const Options& options) {
    if (!options.has("recipe"))
        return options.has("preset") ? presetNamed(options.text("preset")) : Recipe();
    try {
        return loadRecipe(options.text("recipe"));
    } catch (const Error& failure) {
        throw UsageError(options.text("recipe") + ": " + messageOf(failure));
    }
}

} // namespace

Recipe Options::recipe() const {
    const Recipe base = has("method") ? baseOf(*this).withMethod(text("method")) : baseOf(*this);
    Values changes;
    for (const auto& [group, parameter] : allParameters())
        if (has(parameter->key))
            changes[parameter->key] = base.parameter(parameter->key).parse(text(parameter->key));
    Recipe changed = base.with(changes);
    if (base.statistics() && changed.needsFit() && command != "recipe")
        throw UsageError(
            "the recipe's statistics do not hold for these settings; fit a new recipe with `normscope recipe`");
    return changed;
}

std::optional<Options> parseOptions(int argc, char** argv) {
    CLI::App app("Normscope explores image normalization. Without a command, it opens the window.", "normscope");
    app.set_version_flag("--version", "normscope " NORMSCOPE_VERSION);
    addCommands(app);
    // Only a first word is a command; anywhere else, it is the name of a file.
    const std::string first = argc > 1 ? argv[1] : "";
    const bool helping = first == "--help" || first == "-h";
    const bool commanded =
        !app.get_subcommands([&](const CLI::App* each) { return each->get_name() == first; }).empty();
    for (CLI::App* command : app.get_subcommands({}))
        command->disabled(!helping && command->get_name() != first);
    app.require_subcommand(0, 1);
    if (!commanded) {
        addInputs(app, "Images, folders, a recipe or a session to open");
        addSettings(app);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& failure) {
        if (!commanded && !first.starts_with('-') && !QFile::exists(QFile::decodeName(first.c_str())))
            throw UsageError(QString("“%1” is neither a command nor a file (see --help)").arg(first.c_str()));
        throw UsageError(messageOf(failure) + " (see --help)");
    }
    return optionsOf(commanded ? *app.get_subcommand(first) : app);
}

} // namespace normscope
