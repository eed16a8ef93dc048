// Helpers for the Highway kernels. Compiled once per target, hence the toggling guard.
#if defined(NORMSCOPE_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NORMSCOPE_SIMD_INL_H
#undef NORMSCOPE_SIMD_INL_H
#else
#define NORMSCOPE_SIMD_INL_H
#endif

#include "core/image/field.h"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <type_traits>

HWY_BEFORE_NAMESPACE();
namespace normscope::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// At most 16 lanes, so that four vectors fit in a scratch row's slack.
using Floats = hn::CappedTag<float, 16>;
using Doubles = hn::CappedTag<double, 8>;

/// Calls `step(tag, index)` for whole vectors and then for single lanes, so that it never overruns.
template <class Tag = Floats, class Step>
HWY_INLINE void forEachVector(int count, const Step& step) {
    const Tag wide;
    const int lanes = static_cast<int>(hn::Lanes(wide));
    int i = 0;
    for (; i + lanes <= count; i += lanes)
        step(wide, i);
    for (; i < count; ++i)
        step(hn::CappedTag<hn::TFromD<Tag>, 1>(), i);
}

template <class Tag, class Sample>
HWY_INLINE hn::Vec<Tag> loadFloats(Tag d, const Sample* samples) {
    if constexpr (std::is_same_v<Sample, float>) {
        return hn::LoadU(d, samples);
    } else {
        const auto narrow = hn::LoadU(hn::Rebind<Sample, Tag>(), samples);
        return hn::ConvertTo(d, hn::PromoteTo(hn::RebindToSigned<Tag>(), narrow));
    }
}

template <class Tag>
HWY_INLINE void storeTo(Row out, std::ptrdiff_t index, Tag d, hn::Vec<Tag> values) {
    if constexpr (hn::MaxLanes(Tag()) >= 4)
        if (out.streamed)
            return hn::Stream(values, d, out.start + index);
    hn::StoreU(values, d, out.start + index);
}

/// Asks for what the next span will read. The hardware alone falls behind when a loop reads several runs.
template <class Sample>
HWY_INLINE void fetchAhead(const Sample* samples) {
    hwy::Prefetch(samples + 1024);
}

/// Calls `use` with a pointer, of the image's own type, to a pixel of one channel.
template <class Use>
HWY_INLINE auto withSamples(const Image& image, int channel, int pixel, const Use& use) {
    if (image.type() == SampleType::U8)
        return use(image.plane<const std::uint8_t>(channel) + pixel);
    if (image.type() == SampleType::U16)
        return use(image.plane<const std::uint16_t>(channel) + pixel);
    return use(image.plane<const float>(channel) + pixel);
}

/// Calls `use` with the count as a compile-time constant where it is a common one, so that loops over it unroll.
template <int... Common, class Use>
HWY_INLINE void withCount(int count, const Use& use) {
    if (!((count == Common && (use(std::integral_constant<int, Common>()), true)) || ...))
        use(count);
}

/// A value in the first lane of a full vector and zero elsewhere; a full vector stays as it is.
template <class Tag>
HWY_INLINE hn::Vec<Floats> widened(Tag, hn::Vec<Tag> v) {
    if constexpr (std::is_same_v<Tag, Floats>)
        return v;
    else
        return hn::IfThenElseZero(hn::FirstN(Floats(), 1), hn::Set(Floats(), hn::GetLane(v)));
}

template <class Tag>
HWY_INLINE auto sumOf(Tag d, hn::Vec<Tag> v) {
    return hn::GetLane(hn::SumOfLanes(d, v));
}

} // namespace normscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
