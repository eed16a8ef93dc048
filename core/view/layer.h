#pragma once

#include "core/engine/range_search.h"
#include "core/view/evaluator.h"
#include "core/view/frame.h"
#include "core/view/reduce.h"

namespace normscope {

/// Draws one resolved subject, and remembers what panning, zooming and hovering leave unchanged.
class Layer {
public:
    Layer(Subject subject, Evaluator& evaluator);

    const Subject& subject() const { return subject_; }

    /// Exact, unless the range would take several passes over a lot of data: then a draft, until `settle`.
    PaneFrame draw(const Pane& pane, const ViewRequest& request);
    /// Does the slow parts: the range over the whole file, and the summary of every sample.
    void settleRange();
    void settleSummary(const ViewRequest& request, ColourMap colours);

private:
    /// What the pictures depend on.
    struct Look {
        int page;
        int channel;
        QSize paneSize;
        Camera camera;
        ColourMap colours;
        bool rangeIsFinal;

        bool operator==(const Look&) const = default;
    };
    struct Summary {
        int page;
        Range range;
        bool isSampled;
        std::vector<ChannelSummary> channels;
    };

    PaneFrame paint(const Look& look);
    void summarizePage(int page, Range range, std::ptrdiff_t samples);

    Subject subject_;
    Evaluator& evaluator_;
    int pages_;
    Value rangeMode_;
    RangeSearch search_;
    bool allFinite_ = false; ///< Known to be.
    std::optional<Look> look_;
    PaneFrame painted_;
    std::optional<Summary> summary_;
};

} // namespace normscope
