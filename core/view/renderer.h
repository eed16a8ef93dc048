#pragma once

#include "core/view/layer.h"

namespace normscope {

/// Turns requests into frames, one at a time. A failure becomes the error of the pane that it concerns.
class Renderer {
public:
    Renderer(PageStore& store, Observer observer) : evaluator_(store, std::move(observer)) {}

    /// Delivers a frame as soon as there is one, and better ones until it has settled.
    /// Stopping `superseded` gives up, by throwing Cancelled, only what comes after the first frame.
    void render(const ViewRequest& request, const std::stop_token& superseded,
                const std::function<void(const Frame&)>& deliver);

    /// The settled frame.
    Frame render(const ViewRequest& request);

private:
    Layer& layerOf(const Pane& pane);
    void drawPane(Frame& frame, std::size_t index, const std::function<void(Layer&)>& beforehand = {});
    void probe(const Subject& subject, const ViewRequest& request, PaneFrame& pane);
    void describe(Frame& frame);

    Evaluator evaluator_;
    std::list<Layer> layers_; ///< The latest first.
    std::vector<PaneFrame> lastPanes_;
    std::pair<Image, double> peak_; ///< Of the focus's prepared image.
};

} // namespace normscope
