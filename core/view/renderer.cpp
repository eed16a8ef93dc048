#include "core/view/renderer.h"

#include "core/engine/prepare.h"
#include "core/image/error.h"
#include "core/kernels/samples.h"

#include <QElapsedTimer>

namespace normscope {
namespace {

int indexAt(QPointF place, const Shape& shape) {
    const QPoint pixel = pixelAt(place, {shape.width, shape.height});
    return shape.indexOf(pixel.x(), pixel.y());
}

std::vector<std::vector<float>> profileOf(const Field& field, const QLineF& line) {
    constexpr int mostSteps = 2000;
    const QSize size(field.shape.width, field.shape.height);
    const QPoint reach = pixelAt(line.p2(), size) - pixelAt(line.p1(), size);
    const int steps = std::clamp(std::max(std::abs(reach.x()), std::abs(reach.y())), 1, mostSteps);
    std::vector<std::vector<float>> profile(steps + 1);
    for (int step = 0; step <= steps; ++step)
        profile[step] = field.at(indexAt(line.pointAt(1.0 * step / steps), field.shape));
    return profile;
}

} // namespace

Layer& Renderer::layerOf(const Pane& pane) {
    Subject subject{evaluator_.resolved(pane.subject.shown)};
    if (pane.subject.subtracted)
        subject.subtracted = evaluator_.resolved(*pane.subject.subtracted);
    if (const auto found = std::ranges::find(layers_, subject, &Layer::subject); found != layers_.end())
        layers_.splice(layers_.begin(), layers_, found);
    else
        layers_.emplace_front(std::move(subject), evaluator_);
    return layers_.front();
}

void Renderer::probe(const Subject& subject, const ViewRequest& request, PaneFrame& pane) {
    if (!request.hover && !request.profile)
        return;
    const Field field = evaluator_.field(subject, request.page);
    if (request.hover)
        pane.hovered = field.at(indexAt(*request.hover, field.shape));
    if (request.profile)
        pane.profile = profileOf(field, *request.profile);
}

void Renderer::drawPane(Frame& frame, std::size_t index, const std::function<void(Layer&)>& beforehand) {
    const Pane& pane = frame.request.panes[index];
    PaneFrame& drawn = frame.panes[index];
    try {
        Layer& layer = layerOf(pane);
        if (beforehand)
            beforehand(layer);
        drawn = layer.draw(pane, frame.request);
        probe(layer.subject(), frame.request, drawn);
    } catch (const std::exception& failure) {
        drawn = {.error = messageOf(failure)};
    }
    drawn.title = pane.title;
}

void Renderer::describe(Frame& frame) {
    const ViewRequest& request = frame.request;
    const Method& method = request.focus.recipe.method();
    frame.hints = method.warnings(request.focus.recipe.values());
    try {
        frame.file = evaluator_.info(request.focus.input);
        frame.inputScale = inputScaleOf(frame.file->encoding, request.focus.recipe);
        const Operand focus = evaluator_.resolved(request.focus);
        frame.recipe = focus.recipe;
        const Image image = evaluator_.prepared(focus, request.page).image;
        if (peak_.first != image) {
            const Extent extent = extentOf(sampled(valuesOf(image), 1 << 20));
            peak_ = {image, extent.isEmpty() ? 0 : std::max(-extent.least, extent.greatest)};
        }
        const Facts facts{image.shape().channels, peak_.second,
                          focus.recipe.statistics() ? focus.recipe.statistics()->images() : 0};
        std::ranges::copy(method.hints(focus.recipe.values(), facts), std::back_inserter(frame.hints));
        if (!request.pin)
            return;
        const Result result = evaluator_.result(focus, request.page);
        const int pixel = indexAt(*request.pin, image.shape());
        Inspection inspection{pixelAt(*request.pin, {image.shape().width, image.shape().height}),
                              valuesOf(image).at(pixel), result.output.at(pixel)};
        inspection.channel = std::clamp(request.pinnedChannel, 0, result.output.shape.channels - 1);
        inspection.explanation = result.explain(inspection.pixel, inspection.channel);
        frame.inspection = inspection;
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): a pane fails in the same way, and shows it.
    }
}

void Renderer::render(const ViewRequest& request, const std::stop_token& superseded,
                      const std::function<void(const Frame&)>& deliver) {
    QElapsedTimer timer;
    timer.start();
    evaluator_.begin(request);
    const std::size_t count = request.panes.size();
    while (layers_.size() > count + 1)
        layers_.pop_back();

    // Panes that a sweep has yet to reach keep their last picture, as a draft.
    Frame frame{request, lastPanes_.size() == count ? lastPanes_ : std::vector<PaneFrame>(count)};
    for (PaneFrame& pane : frame.panes)
        pane.draft = true;
    const auto publish = [&] {
        frame.settled = std::ranges::none_of(frame.panes,
                                             [](const PaneFrame& pane) { return pane.draft || pane.summaryIsSampled; });
        lastPanes_ = frame.panes;
        deliver(frame);
    };
    const std::size_t atOnce = std::min<std::size_t>(count, 2);
    for (std::size_t index = 0; index < atOnce; ++index)
        drawPane(frame, index);
    if (count > 0)
        describe(frame);
    frame.milliseconds = static_cast<double>(timer.nsecsElapsed()) / 1e6;
    publish();

    const CancelScope scope(superseded);
    for (std::size_t index = atOnce; index < count; ++index) {
        throwIfCancelled();
        drawPane(frame, index);
        publish();
    }
    for (std::size_t index = 0; index < count; ++index)
        if (frame.panes[index].draft) {
            drawPane(frame, index, &Layer::settleRange);
            publish();
        }
    for (std::size_t index = 0; index < count; ++index)
        if (frame.panes[index].summaryIsSampled) {
            drawPane(frame, index, [&](Layer& layer) { layer.settleSummary(request, request.panes[index].colours); });
            publish();
        }
}

Frame Renderer::render(const ViewRequest& request) {
    Frame settled;
    render(request, CancelScope::current(), [&](const Frame& frame) {
        if (frame.settled)
            settled = frame;
    });
    return settled;
}

} // namespace normscope
