#pragma once

#include "core/engine/fit.h"
#include "core/view/request.h"

namespace normscope {

/// Turns operands into fields, and keeps the stages that the next request is likely to leave unchanged.
class Evaluator {
public:
    Evaluator(PageStore& store, Observer observer) : store_(store), observer_(std::move(observer)) {}

    /// Starts on a request, and lets go of the fits that it has no use for.
    void begin(const ViewRequest& request);

    /// Fitted on the request's set. Throws an Error if that fails.
    Recipe fittedRecipe(const Recipe& recipe);
    /// With its recipe fitted. The input stage becomes the method `none`, which no slider of the method changes.
    Operand resolved(const Operand& operand);

    /// These take resolved operands. A page past the last means the last.
    Page prepared(const Operand& operand, int page);
    /// Valid until the next call with an operand that, like this one, is or is not a baseline.
    Result result(const Operand& operand, int page);
    Field field(const Subject& subject, int page);

    /// Throws an Error that names the file.
    FileInfo info(const Input& input);

private:
    struct Fit {
        Values settings;
        std::shared_ptr<const Statistics> statistics;
        Value resize;
        QString error;
    };
    struct Reshaped {
        Input input;
        int index;
        Values settings;
        Page page;
    };

    Fit fit(const Recipe& recipe);
    template <class Read>
    auto reading(const Input& input, const Read& read);

    PageStore& store_;
    Observer observer_;
    InputSet set_;

    std::vector<Fit> fits_;
    std::list<Reshaped> reshaped_;
    std::array<std::any, 2> memos_;
    std::optional<std::pair<Input, QString>> lastFailure_; ///< So that a damaged file is not decoded for every frame.
};

} // namespace normscope
