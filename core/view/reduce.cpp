#include "core/view/reduce.h"

#include <array>
#include <mutex>

namespace normscope {
namespace {

/// Area averaging along one axis, in whole numbers: source place i covers i·reduced … (i+1)·reduced,
/// and reduced place j covers j·source … (j+1)·source.
struct Axis {
    std::int64_t source;
    std::int64_t reduced;

    Span sourceOf(Span places) const {
        const auto first = static_cast<int>(places.first * source / reduced);
        return {first, static_cast<int>((places.end() * source + reduced - 1) / reduced) - first};
    }
    float weight(int i, int j) const {
        const std::int64_t overlap = std::min((i + 1) * reduced, (j + 1) * source) - std::max(i * reduced, j * source);
        return static_cast<float>(static_cast<double>(std::max<std::int64_t>(overlap, 0)) /
                                  static_cast<double>(source));
    }
};

class Reducer {
public:
    Reducer(const Field& field, const Viewport& viewport, std::optional<Range> limits, bool whole)
        : field_(field),
          limits_(limits),
          whole_(whole),
          across_{field.shape.width, viewport.reduced.width()},
          down_{field.shape.height, viewport.reduced.height()},
          rows_{viewport.visible.y(), viewport.visible.height()},
          columns_(across_.sourceOf({viewport.visible.x(), viewport.visible.width()})),
          taps_(Pieces{across_.source / across_.reduced + 2, tapGroup}.count() * tapGroup),
          out_({viewport.visible.width(), rows_.count, field.shape.channels}, SampleType::F32) {
        for (int j = viewport.visible.left(); j <= viewport.visible.right(); ++j) {
            const int first = across_.sourceOf({j, 1}).first;
            starts_.push_back(first - columns_.first);
            for (int tap = 0; tap < taps_; ++tap)
                weights_.push_back(across_.weight(first + tap, j));
        }
    }

    const Image& out() const { return out_; }

    /// Computes some reduced rows. Those out of view are only measured.
    Extent reduceBand(Span band) const {
        const int channels = field_.shape.channels;
        const Scratch sums(columns_.count, 2 * channels); // A source row reaches two reduced rows at most.
        std::fill_n(sums.row(), sums.stride() * 2 * channels, 0.0F);
        const auto sumsOf = [&](int j) { return Rows(sums.row(j % 2 * channels), sums.stride()); };
        const auto isWanted = [&](int j) {
            return j >= std::max(band.first, rows_.first) && j < std::min(band.end(), rows_.end());
        };
        const Span rows = down_.sourceOf(band);
        Extent extent;
        const auto measure = [&](Span pixels, Rows values) {
            for (int c = 0; c < channels; ++c)
                extent.add(extentOf(values[c], pixels.count));
        };
        for (int y = rows.first; y < rows.end(); ++y) {
            const auto upper = static_cast<int>(y * down_.reduced / down_.source);
            const std::array weights{isWanted(upper) ? down_.weight(y, upper) : 0,
                                     isWanted(upper + 1) ? down_.weight(y, upper + 1) : 0};
            const Span row{field_.shape.indexOf(0, y), field_.shape.width};
            const Span seen{row.first + columns_.first, weights[0] + weights[1] > 0 ? columns_.count : 0};
            const auto add = [&](Span pixels, Rows values) {
                for (int c = 0; limits_ && c < channels; ++c)
                    clampRow(values[c], pixels.count, *limits_);
                for (int step = 0; step < 2; ++step)
                    if (weights[step] > 0)
                        extent.add(addWeighted(values, channels, pixels.count, weights[step],
                                               sumsOf(upper + step).advanced(pixels.first - seen.first)));
            };
            if (whole_)
                field_.visit({row.first, columns_.first}, std::cref(measure));
            field_.visit(seen, std::cref(add), 768);
            if (whole_)
                field_.visit({seen.end(), row.end() - seen.end()}, std::cref(measure));
            if (isWanted(upper) && y + 1 == down_.sourceOf({upper, 1}).end())
                finishRow(upper, sumsOf(upper));
        }
        return extent;
    }

private:
    void finishRow(int j, Rows sums) const {
        const Shape& shape = out_.shape();
        for (int c = 0; c < shape.channels; ++c) {
            float* row = out_.plane<float>(c) + shape.indexOf(0, j - rows_.first);
            if (across_.source == across_.reduced)
                std::copy_n(sums[c], shape.width, row);
            else
                gatherWeighted(sums[c], starts_.data(), weights_.data(), taps_, shape.width, row);
            std::fill_n(sums[c], columns_.count, 0.0F);
        }
    }

    const Field& field_;
    std::optional<Range> limits_;
    bool whole_;
    Axis across_;
    Axis down_;
    Span rows_;    ///< Reduced.
    Span columns_; ///< Of the source.
    int taps_;
    Image out_;
    std::vector<int> starts_;
    std::vector<float> weights_;
};

} // namespace

Image reduce(const Field& field, const Viewport& viewport, std::optional<Range> limits, Extent* extent) {
    const Reducer reducer(field, viewport, limits, extent != nullptr);
    const Span rows =
        extent ? Span{0, viewport.reduced.height()} : Span{viewport.visible.y(), viewport.visible.height()};
    std::mutex merging;
    parallelFor(Pieces{rows.count, rows.count / 48 + 1}, [&](Span band) {
        const Extent found = reducer.reduceBand({rows.first + band.first, band.count});
        if (const std::scoped_lock lock(merging); extent)
            extent->add(found);
    });
    return reducer.out();
}

} // namespace normscope
