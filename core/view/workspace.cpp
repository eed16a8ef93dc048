#include "core/view/workspace.h"

#include "core/image/error.h"

#include <QFileInfo>

namespace normscope {
namespace {

Pane originalPane(const Input& input, const Recipe& recipe) {
    const Values& values = recipe.values();
    const QString title = values.is("features", "gabor") ? "Gabor responses"
                          : values.flag("gray")          ? "Original, gray"
                                                         : "Original";
    return {title, {{input, recipe, inputStage, true}}};
}

Pane baselinePane(const Workspace& workspace, const Input& input) {
    const ColourMap colours = workspace.view.colours;
    if (workspace.reference)
        return {"Reference  " + QFileInfo(workspace.reference->path).fileName(),
                {{*workspace.reference, Recipe("none"), "", true}},
                colours};
    if (workspace.pinned)
        return {"Pinned  " + workspace.pinned->caption(),
                {{input, *workspace.pinned, workspace.view.stage, true}},
                colours};
    return originalPane(input, workspace.recipe);
}

Pane resultPane(const Workspace& workspace, const Input& input) {
    const std::vector<Stage>& stages = workspace.recipe.method().stages;
    const auto stage = std::ranges::find(stages, workspace.view.stage, &Stage::key);
    return {(stage == stages.end() ? "" : stage->title + "  ·  ") + workspace.recipe.caption(),
            {{input, workspace.recipe, workspace.view.stage}},
            workspace.view.colours};
}

int columnsOf(const std::vector<Variation>& variations) {
    return static_cast<int>(variations.front().values.size());
}

} // namespace

ViewRequest requestFor(const Workspace& workspace, bool peeking) {
    const View& view = workspace.view;
    ViewRequest request{.set = workspace.inputs, .page = view.page, .channel = view.channel, .camera = view.camera};
    const Input* input = workspace.currentInput();
    if (!input)
        return request;
    request.focus = {*input, workspace.recipe};
    const Pane original = originalPane(*input, workspace.recipe);

    if (view.comparison == Comparison::Sweep) {
        for (const SweepCell& cell : sweepCells(workspace.recipe, view.sweep))
            request.panes.push_back(peeking ? original
                                            : Pane{cell.caption, {{*input, cell.recipe, view.stage}}, view.colours});
        const int count = static_cast<int>(request.panes.size());
        request.columns = view.sweep.size() == 2 ? columnsOf(view.sweep) : bestColumns(count, {1200, 850}, {4, 3});
        return request;
    }

    const Pane baseline = baselinePane(workspace, *input);
    const Pane result = peeking ? original : resultPane(workspace, *input);
    request.panes = {baseline, result};
    if (view.comparison == Comparison::Difference)
        request.panes = {result,
                         {"Difference from " + baseline.title.section("  ", 0, 0).toLower(),
                          {resultPane(workspace, *input).subject.shown, baseline.subject.shown},
                          view.colours}};
    request.summaries = view.histograms;
    request.pin = view.pin;
    request.pinnedChannel = view.channel >= 0 ? view.channel : view.pinnedChannel;
    request.profile = view.profile;
    return request;
}

ViewRequest sheetRequest(const InputSet& inputs, const Recipe& recipe, const std::vector<Variation>& variations) {
    ViewRequest request{
        .columns = variations.empty() ? 2 : columnsOf(variations), .focus = {inputs->at(0), recipe}, .set = inputs};
    const std::vector<SweepCell> cells = sweepCells(recipe, variations);
    if (inputs->size() * cells.size() > mostSweepCells)
        throw UsageError(QString("a sheet holds at most %1 results").arg(mostSweepCells));
    for (const Input& input : *inputs) {
        const QString name = QFileInfo(input.path).fileName();
        if (variations.empty()) {
            request.panes.push_back(originalPane(input, recipe));
            request.panes.back().title = name;
        }
        for (const SweepCell& cell : cells)
            request.panes.push_back({cell.caption + (inputs->size() > 1 && !variations.empty() ? "  ·  " + name : ""),
                                     {{input, cell.recipe}}});
    }
    return request;
}

} // namespace normscope
