#include "core/engine/range_search.h"

#include <bit>
#include <cmath>
#include <mutex>
#include <numeric>
#include <span>

namespace normscope {
namespace {

constexpr std::size_t bins = 1 << 16;
constexpr std::uint32_t signBit = 1U << 31;

/// Bits that sort as the floats do.
std::uint32_t keyOf(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return bits ^ ((0 - (bits >> 31)) | signBit);
}

float valueOf(std::uint32_t key) {
    return std::bit_cast<float>((key & signBit) != 0 ? key ^ signBit : ~key);
}

/// The bin that holds the value of this rank, which becomes the rank within that bin.
std::uint32_t binOf(const std::int64_t* counts, std::int64_t& rank) {
    std::uint32_t bin = 0;
    for (; bin + 1 < bins && rank >= counts[bin]; ++bin)
        rank -= counts[bin];
    return bin;
}

/// Empties the bins of NaN and infinity, and counts what is left.
std::int64_t finiteCount(std::vector<std::int64_t>& counts) {
    for (std::uint32_t bin = 0; bin < bins; ++bin)
        if (!std::isfinite(valueOf(bin << 16)))
            counts[bin] = 0;
    return std::reduce(counts.begin(), counts.end());
}

Span between(int low, int high) {
    return high > low + 1 ? Span{low + 1, high - low - 1} : Span();
}

} // namespace

Extent extentOf(const Field& field) {
    Extent total;
    std::mutex merging;
    parallelFor(field.jobs(), [&](Span job) {
        Extent extent;
        field.visit(job, [&](Span pixels, Rows values) {
            for (int c = 0; c < field.shape.channels; ++c)
                extent.add(extentOf(values[c], pixels.count));
        });
        const std::scoped_lock lock(merging);
        total.add(extent);
    });
    return total;
}

Field sampled(const Field& field, std::ptrdiff_t samples) {
    const int step = static_cast<int>(std::min<std::ptrdiff_t>(field.shape.samples() / samples, field.shape.height));
    if (step < 2)
        return field;
    const Shape shape{field.shape.width, field.shape.height / step, field.shape.channels};
    return {shape, [=](Span pixels, Rows out) {
                forEachRow(shape, pixels, out, [&](int x, int y, int count, Rows part) {
                    field.read({shape.indexOf(x, y * step + step / 2), count}, part);
                });
            }};
}

RangeSearch::RangeSearch(Value mode, int pages) : mode_(std::move(mode)), pages_(pages) {
    if (const auto* fixed = std::get_if<Numbers>(&mode_)) {
        range_ = {fixed->at(0), fixed->at(1)};
        done_ = true;
    }
}

bool RangeSearch::clips() const {
    return mode_ != Value(QString("minmax")) && mode_ != Value(QString("symmetric"));
}

void RangeSearch::finishWith(const Extent& extent) {
    done_ = true;
    if (extent.isEmpty())
        return;
    const double magnitude = std::max(-extent.least, extent.greatest);
    range_ =
        mode_ == Value(QString("symmetric")) ? Range{0 - magnitude, magnitude} : Range{extent.least, extent.greatest};
}

const Range& RangeSearch::finish(const std::function<Field(int)>& fieldOf) {
    while (!done_) {
        for (; nextPage_ < pages_; ++nextPage_) {
            if (clips())
                countPage(fieldOf(nextPage_));
            else
                extent_.add(extentOf(fieldOf(nextPage_)));
        }
        nextPage_ = 0;
        if (!clips())
            finishWith(extent_);
        else if (secondPass_)
            resolveRanks();
        else
            locateRanks();
    }
    return range_;
}

/// All but the outer 2% at either end of a sample. One page says too little about a stack.
void RangeSearch::guessMiddle(const Field& field) {
    middle_ = Span();
    if (pages_ > 1 || field.shape.samples() < 1 << 20)
        return;
    countPage(sampled(field, 1 << 18));
    const std::int64_t total = finiteCount(counts_);
    const auto binAt = [&](std::int64_t rank) { return static_cast<int>(binOf(counts_.data(), rank)); };
    middle_ = between(binAt(total / 50), binAt(total - 1 - total / 50));
    counts_ = {};
}

void RangeSearch::countPage(const Field& field) {
    if (!middle_)
        guessMiddle(field);
    const Span middle = middle_.value_or(Span());
    const float low = middle.count > 0 ? valueOf(static_cast<std::uint32_t>(middle.first) << 16) : 0;
    const float high = middle.count > 0 ? valueOf((static_cast<std::uint32_t>(middle.end()) << 16) - 1) : 0;
    const std::size_t size = secondPass_ ? ranks_.size() * bins : bins;
    const Pieces parts{field.shape.pixels(), static_cast<int>(std::max<std::ptrdiff_t>(
                                                 field.shape.pixels() / 16 + 1, (1 << 21) / field.shape.channels + 1))};
    std::vector<std::vector<std::int32_t>> counted(parts.count());
    parallelFor(parts.count(), [&](int part) {
        counted[part].resize(size);
        std::int32_t* counts = counted[part].data();
        const std::array<Rank, 4> ranks = ranks_;
        field.visit(parts[part], [&](Span pixels, Rows values) {
            throwIfCancelled();
            for (int c = 0; c < field.shape.channels; ++c) {
                const int kept = dropBetween(values[c], pixels.count, low, high);
                if (!secondPass_)
                    counts[middle.first] += pixels.count - kept;
                for (const float value : std::span(values[c], kept)) {
                    const std::uint32_t key = keyOf(value);
                    if (!secondPass_)
                        ++counts[key >> 16];
                    else
                        for (std::size_t i = 0; i < ranks.size(); ++i)
                            if (key >> 16 == ranks[i].high)
                                ++counts[i * bins + (key & 0xffff)];
                }
            }
        });
    });
    counts_.resize(size);
    for (const std::vector<std::int32_t>& part : counted)
        std::ranges::transform(counts_, part, counts_.begin(), std::plus<>());
}

/// The two values on either side of each percentile, as NumPy interpolates it.
void RangeSearch::locateRanks() {
    const std::int64_t last = finiteCount(counts_) - 1;
    done_ = last < 0;
    for (std::size_t i = 0; i < ranks_.size(); ++i) {
        const double position = (i < 2 ? 0.005 : 0.995) * static_cast<double>(last);
        fractions_[i / 2] = position - std::floor(position);
        ranks_[i].within = std::min(static_cast<std::int64_t>(position) + static_cast<int>(i % 2), last);
        ranks_[i].high = binOf(counts_.data(), ranks_[i].within);
    }
    counts_ = {};
    const Span found = between(static_cast<int>(ranks_[1].high), static_cast<int>(ranks_[2].high));
    const Span guessed = middle_.value_or(Span());
    // After a wrong guess, the first pass is made again without one.
    secondPass_ = guessed.count == 0 || (guessed.first >= found.first && guessed.end() <= found.end());
    middle_ = secondPass_ ? found : Span();
}

void RangeSearch::resolveRanks() {
    std::array<double, 4> values{};
    for (std::size_t i = 0; i < ranks_.size(); ++i)
        values[i] = valueOf(ranks_[i].high << 16 | binOf(counts_.data() + i * bins, ranks_[i].within));
    range_ = {std::lerp(values[0], values[1], fractions_[0]), std::lerp(values[2], values[3], fractions_[1])};
    counts_ = Counts();
    done_ = true;
}

} // namespace normscope
