#include "core/view/layer.h"

#include "core/kernels/samples.h"

#include <cmath>

namespace normscope {
namespace {

/// Work of this many samples takes a few milliseconds, or about as long as a frame may.
constexpr std::ptrdiff_t instantSamples = 1 << 18;
constexpr std::ptrdiff_t liveSamples = 3 << 25;
/// A stack's other pages may have to be decoded too.
constexpr std::ptrdiff_t liveStackSamples = 1 << 24;

Value rangeModeOf(const Subject& subject) {
    const Value& mode = subject.shown.recipe.values().at("range");
    return subject.subtracted && mode == Value(QString("minmax")) ? Value(QString("symmetric")) : mode;
}

Range shownRange(Range range, ColourMap colours) {
    const double magnitude = std::max(std::abs(range.low), std::abs(range.high));
    return colours == ColourMap::Diverging ? Range{0 - magnitude, magnitude} : range;
}

Viewport viewportOf(const Camera& camera, QSize cell, QSize image) {
    const QRect bounds = imageBounds(camera, cell, image);
    const QSize reduced = bounds.size().boundedTo(image);
    const QRect seen = bounds.intersected({QPoint(), cell}).translated(-bounds.topLeft());
    const auto along = [](std::int64_t first, std::int64_t end, int shown, int kept) {
        return std::pair(static_cast<int>(first * kept / shown), static_cast<int>((end * kept - 1) / shown));
    };
    const auto [left, right] = along(seen.left(), seen.right() + 1, bounds.width(), reduced.width());
    const auto [top, bottom] = along(seen.top(), seen.bottom() + 1, bounds.height(), reduced.height());
    return {reduced, {QPoint(left, top), QPoint(right, bottom)}};
}

} // namespace

Layer::Layer(Subject subject, Evaluator& evaluator)
    : subject_(std::move(subject)),
      evaluator_(evaluator),
      pages_(evaluator.info(subject_.shown.input).pages),
      rangeMode_(rangeModeOf(subject_)),
      search_(rangeMode_, pages_) {}

PaneFrame Layer::draw(const Pane& pane, const ViewRequest& request) {
    Look look{request.page, request.channel, request.paneSize, request.camera, pane.colours, search_.isDone()};
    if (look_ != look) {
        painted_ = paint(look);
        look.rangeIsFinal = search_.isDone();
        look_ = look;
    }
    PaneFrame frame = painted_;
    if (request.summaries) {
        if (!summary_ || summary_->page != request.page || summary_->range != frame.range)
            summarizePage(request.page, frame.range, instantSamples);
        frame.summary = summary_->channels;
        frame.summaryIsSampled = summary_->isSampled;
    }
    return frame;
}

PaneFrame Layer::paint(const Look& look) {
    if (!search_.needsOnlyExtent() && pages_ < 64 &&
        evaluator_.prepared(subject_.shown, look.page).image.shape().samples() * pages_ <=
            (pages_ == 1 ? liveSamples : liveStackSamples))
        settleRange();
    const Field field = evaluator_.field(subject_, look.page);
    const int channels = field.shape.channels;
    PaneFrame frame{.shape = field.shape, .channel = std::min(look.channel, channels - 1), .colours = look.colours};
    const bool asOne = frame.channel >= 0 || channels == 1 || (channels == 3 && look.colours == ColourMap::Gray);
    const QSize cell = mapCells(asOne ? 1 : channels, {QPoint(), look.paneSize}, frame.size())[0].size();
    const Viewport viewport = viewportOf(look.camera, cell, frame.size());
    const QSizeF reduced = viewport.reduced;
    frame.covered = {viewport.visible.x() / reduced.width(), viewport.visible.y() / reduced.height(),
                     viewport.visible.width() / reduced.width(), viewport.visible.height() / reduced.height()};
    const auto onView = [&](const Image& all) { return frame.channel < 0 ? all : all.channel(frame.channel); };
    const Field seen = frame.channel < 0 ? field : channelOf(field, frame.channel);

    // A range that clips nothing commutes with averaging, so one pass finds it and the picture.
    Image values;
    if (search_.needsOnlyExtent()) {
        Extent extent;
        values = onView(reduce(field, viewport, std::nullopt, &extent));
        search_.finishWith(extent);
        allFinite_ = extent.allFinite;
    }
    frame.draft = !search_.isDone();
    frame.range = shownRange(
        frame.draft ? RangeSearch(rangeMode_, 1).finish([&](int) { return sampled(field, 4 * instantSamples); })
                    : search_.range(),
        look.colours);
    if (values.isNull() || !allFinite_)
        values = reduce(seen, viewport, allFinite_ ? std::nullopt : std::optional(frame.range));

    Image alpha = evaluator_.prepared(subject_.shown, look.page).alpha;
    if (!alpha.isNull())
        alpha = reduce(valuesOf(alpha), viewport, std::nullopt);
    frame.maps.resize(asOne ? 1 : channels);
    parallelFor(static_cast<int>(frame.maps.size()), [&](int map) {
        frame.maps[map] = colourize(asOne ? values : values.channel(map), alpha, frame.range, look.colours);
    });
    if (asOne && imageBounds(look.camera, cell, frame.size()).width() >= numberedZoom * field.shape.width)
        frame.values = reduce(seen, viewport, std::nullopt);
    return frame;
}

void Layer::settleRange() {
    search_.finish([&](int page) { return evaluator_.field(subject_, page); });
}

void Layer::settleSummary(const ViewRequest& request, ColourMap colours) {
    const Range range = shownRange(search_.range(), colours);
    if (!summary_ || summary_->isSampled || summary_->page != request.page || summary_->range != range)
        summarizePage(request.page, range, maxSamples);
}

void Layer::summarizePage(int page, Range range, std::ptrdiff_t samples) {
    const Field field = evaluator_.field(subject_, page);
    const Field some = sampled(field, samples);
    summary_ = {page, range, some.shape != field.shape, summarize(some, range)};
}

} // namespace normscope
