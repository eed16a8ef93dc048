#pragma once

#include "core/view/request.h"
#include "core/view/sweep.h"

namespace normscope {

enum class Comparison : std::uint8_t { SideBySide, Wipe, Difference, Sweep };

/// How the open images are being looked at.
struct View {
    Comparison comparison = Comparison::SideBySide;
    QString stage; ///< Empty for the result.
    ColourMap colours = ColourMap::Gray;
    int page = 0;
    int channel = -1; ///< Or all of them.
    Camera camera;
    double wipe = 0.5; ///< The divider's place, as a share of the pane's width.
    bool histograms = false;
    std::optional<QPointF> pin;
    int pinnedChannel = 0;
    std::optional<QLineF> profile;
    std::vector<Variation> sweep;

    bool operator==(const View&) const = default;
};

/// Everything that a session file holds.
struct Workspace {
    InputSet inputs = std::make_shared<std::vector<Input>>();
    int current = 0;
    Recipe recipe;
    std::optional<Recipe> pinned;   ///< Takes the original's place as the baseline.
    std::optional<Input> reference; ///< Someone's output, which takes it from either.
    View view;

    /// Null when nothing is open.
    const Input* currentInput() const { return inputs->empty() ? nullptr : &inputs->at(current); }
};

/// The request for a workspace's view, but for the pane size. With `peeking`, the original replaces the result.
ViewRequest requestFor(const Workspace& workspace, bool peeking = false);

/// A row for each image: the original and the result, or the cells of the sweep.
ViewRequest sheetRequest(const InputSet& inputs, const Recipe& recipe, const std::vector<Variation>& variations);

} // namespace normscope
