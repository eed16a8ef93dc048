#include "ui/session.h"

#include "core/analysis/spelling.h"
#include "core/engine/fit.h"
#include "core/image/error.h"

#include <QFileInfo>
#include <QSet>

namespace normscope {
namespace {

constexpr std::size_t cacheBytes = std::size_t{256} << 20;

bool isValidSweep(const Recipe& recipe, const std::vector<Variation>& sweep) {
    try {
        return !sweep.empty() && !sweepCells(recipe, sweep).empty();
    } catch (const UsageError&) {
        return false;
    }
}

/// Drops whatever in a view the recipe has no counterpart for.
void reconcile(View& view, const Recipe& recipe) {
    if (std::ranges::count(recipe.method().stages, view.stage, &Stage::key) == 0)
        view.stage.clear();
    if (view.comparison != Comparison::Sweep)
        return;
    for (const QString& key : sweepKeys(recipe))
        if (!isValidSweep(recipe, view.sweep))
            view.sweep = {suggestedVariation(recipe, key)};
}

} // namespace

class Session::SettingsChange : public QUndoCommand {
public:
    SettingsChange(Session& session, Recipe recipe, std::optional<Recipe> pinned)
        : session_(session),
          recipe_(std::move(recipe)),
          pinned_(std::move(pinned)),
          gesture_(session.inGesture_ ? session.gestures_ : -1) {}

    /// Swaps its settings with the session's, which serves both ways.
    void redo() override {
        std::swap(recipe_, session_.workspace_.recipe);
        std::swap(pinned_, session_.workspace_.pinned);
        session_.commit();
    }
    void undo() override { redo(); }
    int id() const override { return gesture_; }
    bool mergeWith(const QUndoCommand*) override { return true; }

private:
    Session& session_;
    Recipe recipe_;
    std::optional<Recipe> pinned_;
    int gesture_;
};

Session::Session() : frame_(std::make_shared<Frame>(Frame{.settled = true})), store_(cacheBytes), worker_(store_) {
    undoStack_.setUndoLimit(500);
    connect(&worker_, &RenderWorker::progress, this, &Session::progress);
    connect(&worker_, &RenderWorker::fileFailed, this, &Session::fileFailed);
    connect(&worker_, &RenderWorker::fileNoticed, this, [this](const QString& path, const QString& text) {
        Q_EMIT noticed({QFileInfo(path).fileName() + ": " + text + '.'});
    });
    connect(&worker_, &RenderWorker::frameReady, this, [this](const FramePtr& frame) {
        frame_ = frame;
        Q_EMIT frameChanged();
    });
}

bool Session::isSettled() const {
    return frame_->settled && frame_->request == request_;
}

Recipe Session::recipeAsFitted() const {
    const std::optional<Recipe>& fitted = frame_->recipe;
    if (!recipe().needsFit() || !fitted || frame_->request.set != workspace_.inputs ||
        !frame_->request.focus.recipe.needsFit() ||
        fitSettingsOf(frame_->request.focus.recipe) != fitSettingsOf(recipe()))
        return recipe();
    return recipe().with({{"resize", fitted->values().at("resize")}}).withStatistics(fitted->statistics());
}

void Session::restore(Workspace workspace) {
    workspace_ = std::move(workspace);
    undoStack_.clear();
    commit();
}

void Session::changeInputs(const std::function<void(std::vector<Input>&)>& change) {
    std::vector<Input> inputs = *workspace_.inputs;
    change(inputs);
    workspace_.current = std::max(0, std::min(workspace_.current, static_cast<int>(inputs.size()) - 1));
    if (inputs != *workspace_.inputs)
        workspace_.inputs = std::make_shared<std::vector<Input>>(std::move(inputs));
    commit();
}

void Session::addInputs(const std::vector<Input>& inputs, bool show) {
    changeInputs([&](std::vector<Input>& open) {
        QSet<QString> paths;
        for (const Input& input : open)
            paths.insert(input.path);
        std::ranges::copy_if(inputs, std::back_inserter(open),
                             [&](const Input& input) { return !paths.contains(input.path); });
    });
    const std::vector<Input>& open = *workspace_.inputs;
    if (show && !inputs.empty())
        setCurrent(static_cast<int>(std::ranges::find(open, inputs[0].path, &Input::path) - open.begin()));
}

void Session::removeInputs(const QList<int>& rows) {
    changeInputs([&](std::vector<Input>& open) {
        for (const int row : rows)
            open.at(row).path.clear();
        std::erase_if(open, [](const Input& input) { return input.path.isEmpty(); });
        workspace_.current -=
            static_cast<int>(std::ranges::count_if(rows, [&](int row) { return row < workspace_.current; }));
    });
}

void Session::setCurrent(int row) {
    if (row < 0 || row >= std::ssize(*workspace_.inputs) || row == workspace_.current)
        return;
    workspace_.current = row;
    workspace_.reference.reset(); // It was the output for the other image.
    workspace_.view.page = 0;
    commit();
}

void Session::setLayout(const QString& layout) {
    if (workspace_.currentInput())
        changeInputs([&](std::vector<Input>& open) { open[workspace_.current].layout = layout; });
}

void Session::setRevisions(const QHash<QString, std::size_t>& revisions) {
    changeInputs([&](std::vector<Input>& open) {
        for (Input& input : open)
            input.revision = revisions.value(input.path, input.revision);
        if (std::optional<Input>& reference = workspace_.reference)
            reference->revision = revisions.value(reference->path, reference->revision);
    });
}

void Session::setRecipe(const Recipe& recipe) {
    if (recipe != workspace_.recipe)
        undoStack_.push(new SettingsChange(*this, recipe, workspace_.pinned));
}

void Session::setValue(const QString& key, const Value& value) {
    const Recipe before = recipe();
    const Recipe after = before.with({{key, value}});
    setRecipe(after);
    if (before.statistics() && after.needsFit())
        Q_EMIT noticed(
            {"The saved statistics do not hold for this setting, so they are fitted again on the open images."});
    if (const std::optional<Recipe> kept = withResultKept(before, after))
        Q_EMIT noticed({"This convention scales alpha differently, so the result has changed.",
                        "Keep the result: alpha " + roundedText(kept->values().number("alpha")), [this, after, kept] {
                            if (recipe() == after)
                                setRecipe(*kept);
                        }});
}

void Session::setMethod(const QString& name) {
    lastValues_[recipe().method().name] = recipe().valuesOf(recipe().method().parameters);
    setRecipe(recipe().withMethod(name).with(lastValues_[name]));
}

void Session::setPinned(const std::optional<Recipe>& pinned) {
    workspace_.reference.reset();
    undoStack_.push(new SettingsChange(*this, recipe(), pinned));
}

void Session::setGestureActive(bool active) {
    inGesture_ = active;
    ++gestures_;
    if (!active)
        Q_EMIT gestureEnded();
}

void Session::setReference(const std::optional<Input>& reference) {
    workspace_.reference = reference;
    commit();
}

void Session::changeView(const std::function<void(View&)>& change) {
    const View before = view();
    change(workspace_.view);
    if (view() != before)
        commit();
}

void Session::setPaneSize(QSize size) {
    paneSize_ = size;
    render();
}

void Session::setHover(std::optional<QPointF> place) {
    if (std::exchange(hover_, place) != place)
        render();
}

void Session::setPeeking(bool peeking) {
    peeking_ = peeking;
    render();
}

void Session::commit() {
    reconcile(workspace_.view, recipe());
    Q_EMIT changed();
    render();
}

void Session::render() {
    request_ = requestFor(workspace_, peeking_);
    request_.paneSize = paneSize_.expandedTo({1, 1});
    if (view().comparison != Comparison::Sweep)
        request_.hover = hover_;
    worker_.submit(request_);
}

} // namespace normscope
