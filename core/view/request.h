#pragma once

#include "core/io/reader.h"
#include "core/methods/recipe.h"
#include "core/view/colours.h"
#include "core/view/geometry.h"

#include <QLineF>

namespace normscope {

/// In place of a method's stage: the prepared input.
inline constexpr const char* inputStage = "input";

/// A file under a recipe.
struct Operand {
    Input input;
    Recipe recipe;
    QString stage;         ///< Empty for the result.
    bool baseline = false; ///< What the result is compared with. Its stages are kept apart from the result's.

    bool operator==(const Operand&) const = default;
};

/// The values that a pane shows.
struct Subject {
    Operand shown;
    std::optional<Operand> subtracted;

    bool operator==(const Subject&) const = default;
};

struct Pane {
    QString title;
    Subject subject;
    ColourMap colours = ColourMap::Gray;

    bool operator==(const Pane&) const = default;
};

using InputSet = std::shared_ptr<const std::vector<Input>>;

/// Everything that one frame depends on. Places are shares of the image's width and height.
struct ViewRequest {
    std::vector<Pane> panes;
    int columns = 2;
    Operand focus; ///< What hints and the inspector are about.
    InputSet set;  ///< What methods are fitted on.
    int page = 0;
    int channel = -1; ///< Or all of them.
    QSize paneSize;
    Camera camera;
    bool summaries = false;
    std::optional<QPointF> hover;
    std::optional<QPointF> pin;
    int pinnedChannel = 0;
    std::optional<QLineF> profile;

    bool operator==(const ViewRequest&) const = default;
};

} // namespace normscope
