#include "core/view/evaluator.h"

#include "core/engine/prepare.h"
#include "core/image/error.h"

#include <QFileInfo>

namespace normscope {

void Evaluator::begin(const ViewRequest& request) {
    std::vector used{fitSettingsOf(request.focus.recipe)};
    for (const Pane& pane : request.panes)
        for (const Operand& operand : {pane.subject.shown, pane.subject.subtracted.value_or(pane.subject.shown)})
            used.push_back(fitSettingsOf(operand.recipe));
    std::erase_if(fits_,
                  [&](const Fit& each) { return set_ != request.set || std::ranges::count(used, each.settings) == 0; });
    if (set_ != request.set || (lastFailure_ && lastFailure_->first != request.focus.input))
        lastFailure_.reset();
    set_ = request.set;
}

Evaluator::Fit Evaluator::fit(const Recipe& recipe) {
    try {
        const Recipe made = fitted(recipe, *set_, MixedSizes::ResizeToCommonest, store_, observer_);
        return {fitSettingsOf(recipe), made.statistics(), made.values().at("resize")};
    } catch (const std::exception& failure) {
        return {.settings = fitSettingsOf(recipe), .error = messageOf(failure)};
    }
}

Recipe Evaluator::fittedRecipe(const Recipe& recipe) {
    if (!recipe.needsFit())
        return recipe;
    auto found = std::ranges::find(fits_, fitSettingsOf(recipe), &Fit::settings);
    if (found == fits_.end())
        found = fits_.insert(fits_.end(), fit(recipe));
    if (!found->statistics)
        throw Error(found->error);
    return recipe.with({{"resize", found->resize}}).withStatistics(found->statistics);
}

Operand Evaluator::resolved(const Operand& operand) {
    if (operand.stage != inputStage)
        return {operand.input, fittedRecipe(operand.recipe), operand.stage, operand.baseline};

    const Encoding encoding = info(operand.input).encoding;
    Values settings = operand.recipe.valuesOf(preparationParameters());
    settings["input-scale"] = inputScaleOf(encoding, operand.recipe);
    try {
        settings["resize"] = fittedRecipe(operand.recipe).values().at("resize");
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the input is worth seeing even so; the result says why.
    }
    // An 8-bit picture looks as it does anywhere else. Deeper data rarely fills its type, so it is stretched.
    const Recipe plain = Recipe("none").with(settings);
    if (encoding.bits == 8 && encoding.isUnsigned && settings.is("features", "off"))
        return {operand.input, plain.with({{"range", Numbers{0, rescaled({{}, {}, encoding}, plain).encoding.white}}})};
    return {operand.input,
            operand.recipe.values().is("range", "percentile") ? plain.with({{"range", QString("percentile")}}) : plain};
}

template <class Read>
auto Evaluator::reading(const Input& input, const Read& read) {
    if (!lastFailure_ || lastFailure_->first != input) {
        try {
            return read();
        } catch (const std::exception& failure) {
            lastFailure_ = {input, messageOf(failure)};
            observer_.failure(input.path, lastFailure_->second);
        }
    }
    throw Error(QFileInfo(input.path).fileName() + ": " + lastFailure_->second);
}

FileInfo Evaluator::info(const Input& input) {
    return reading(input, [&] { return store_.info(input); });
}

Page Evaluator::prepared(const Operand& operand, int page) {
    const int index = std::min(page, info(operand.input).pages - 1);
    const Values& values = operand.recipe.values();
    const Values settings{
        {"gray", values.at("gray")}, {"resize", values.at("resize")}, {"features", values.at("features")}};
    const auto found = std::ranges::find_if(reshaped_, [&](const Reshaped& each) {
        return each.input == operand.input && each.index == index && each.settings == settings;
    });
    if (found != reshaped_.end()) {
        reshaped_.splice(reshaped_.begin(), reshaped_, found);
    } else {
        if (reshaped_.size() == 2)
            reshaped_.pop_back();
        const Page source = reading(operand.input, [&] { return store_.page(operand.input, index); });
        reshaped_.push_front({operand.input, index, settings, reshaped(source, values)});
    }
    return rescaled(reshaped_.front().page, operand.recipe);
}

Result Evaluator::result(const Operand& operand, int page) {
    return runMethod(prepared(operand, page), operand.recipe, memos_[operand.baseline ? 1 : 0]);
}

Field Evaluator::field(const Subject& subject, int page) {
    const auto fieldOf = [&](const Operand& operand) {
        const Result made = result(operand, page);
        const std::vector<Stage>& stages = operand.recipe.method().stages;
        const auto stage = std::ranges::find(stages, operand.stage, &Stage::key);
        return stage == stages.end() ? made.output : made.stages.at(stage - stages.begin());
    };
    const Field shown = fieldOf(subject.shown);
    return subject.subtracted ? difference(shown, fieldOf(*subject.subtracted)) : shown;
}

} // namespace normscope
