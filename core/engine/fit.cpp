#include "core/engine/fit.h"

#include "core/engine/prepare.h"
#include "core/image/error.h"

#include <QFileInfo>

namespace normscope {
namespace {

struct Member {
    const Input* input;
    Shape shape; ///< Prepared.
    int pages = 0;
    double white = 0; ///< Of integers that are taken as stored; otherwise 0.
    bool failed = false;
};

class SetFit {
public:
    SetFit(Recipe recipe, std::span<const Input> inputs, PageStore& store, const Observer& observer)
        : recipe_(std::move(recipe)), members_(inputs.size()), store_(store), observer_(observer) {
        parallelFor(static_cast<int>(inputs.size()), [&](int index) {
            Member& member = members_[index];
            member.input = &inputs[index];
            attempt(member, [&] {
                const FileInfo info = store_.info(*member.input);
                member.shape = preparedShape(info.shape, recipe_.values());
                member.pages = info.pages;
                if (info.encoding.bits > 0 && inputScaleOf(info.encoding, recipe_) == "native")
                    member.white = info.encoding.white;
            });
        });
    }

    Recipe run(MixedSizes mixedSizes) {
        const Shape shape = commonShape(mixedSizes);
        noticeMixedDepths();
        const std::unique_ptr<Fitter> fitter = recipe_.method().fitter(recipe_.values(), shape);
        int total = 0;
        for (const Member& member : members_)
            total += member.pages;

        // A few pages are decoded at once, and added in order, so that the result does not depend on timing.
        constexpr std::size_t mostPages = 16;
        constexpr std::ptrdiff_t mostSamples = std::ptrdiff_t{1} << 27;
        std::vector<std::pair<Member*, int>> waiting;
        std::ptrdiff_t samples = 0;
        int done = 0;
        int added = 0;
        for (Member& member : members_)
            for (int page = 0; page < member.pages; ++page) {
                waiting.emplace_back(&member, page);
                samples += member.shape.samples();
                if (++done < total && waiting.size() < mostPages && samples < mostSamples)
                    continue;
                const std::vector<Image> images = decoded(waiting);
                fitter->add(images);
                added += static_cast<int>(images.size());
                waiting.clear();
                samples = 0;
                observer_.progress("Fitting", done, total);
            }
        if (added == 0)
            throw nothingToFit();
        return recipe_.withStatistics(std::make_shared<Statistics>(fitter->finish(), added, shape));
    }

private:
    UsageError nothingToFit() const {
        return UsageError("there is no readable image to fit " + recipe_.method().name + " on");
    }

    void noticeMixedDepths() const {
        const auto first = std::ranges::find_if(members_, [](const Member& each) { return each.white > 0; });
        const auto other = std::find_if(
            first, members_.end(), [&](const Member& each) { return each.white > 0 && each.white != first->white; });
        if (other != members_.end())
            observer_.notice(
                other->input->path,
                withNumbers(
                    "its full scale is %1, but others in the set have %2; the input scale “unit” puts them on one",
                    {other->white, first->white}));
    }

    template <class Work>
    void attempt(Member& member, const Work& work) {
        try {
            work();
        } catch (const std::exception& failure) {
            const std::scoped_lock lock(reporting_);
            if (!std::exchange(member.failed, true))
                observer_.failure(member.input->path, messageOf(failure));
        }
    }

    std::vector<Image> decoded(const std::vector<std::pair<Member*, int>>& pages) {
        std::vector<Image> images(pages.size());
        const auto decode = [&](int index) {
            Member& member = *pages[index].first;
            attempt(member, [&] {
                const Image image = prepare(store_.page(*member.input, pages[index].second), recipe_).image;
                if (image.shape() != member.shape)
                    throw Error("the file changed while it was being read");
                images[index] = image;
            });
        };
        // A file's pages stay in order on one thread.
        std::vector<Span> files;
        for (int index = 0; index < std::ssize(pages); ++index)
            if (index > 0 && pages[index].first == pages[index - 1].first)
                ++files.back().count;
            else
                files.push_back({index, 1});
        parallelFor(static_cast<int>(files.size()), [&](int file) {
            for (int index = files[file].first; index < files[file].end(); ++index)
                decode(index);
        });
        std::erase_if(images, std::mem_fn(&Image::isNull));
        return images;
    }

    struct Kinship {
        const Member* example = nullptr;
        int pages = 0;
    };

    /// The members by some trait, commonest first. Where they differ, each group's example is known to be readable,
    /// so that a damaged file cannot be the reason to refuse a set.
    template <class Trait>
    std::vector<Kinship> groupsBy(const Trait& trait) {
        std::map<decltype(trait(Shape())), std::vector<Member*>> groups;
        for (Member& member : members_)
            if (!member.failed)
                groups[trait(member.shape)].push_back(&member);
        std::vector<Kinship> found;
        for (const auto& [key, group] : groups) {
            Kinship kinship;
            for (Member* member : group) {
                if (!kinship.example && groups.size() > 1)
                    attempt(*member, [&] { store_.page(*member->input, 0); });
                if (!kinship.example && !member->failed)
                    kinship.example = member;
                kinship.pages += member->pages;
            }
            if (kinship.example)
                found.push_back(kinship);
        }
        if (found.empty())
            throw nothingToFit();
        std::ranges::sort(found, {}, [](const Kinship& each) { return std::pair(-each.pages, each.example); });
        return found;
    }

    Shape commonShape(MixedSizes mixedSizes) {
        const auto name = [](const Kinship& group) { return QFileInfo(group.example->input->path).fileName(); };
        const std::vector<Kinship> depths = groupsBy([](const Shape& shape) { return shape.channels; });
        Shape shape = depths[0].example->shape;
        for (const Kinship& group : depths) {
            const int channels = group.example->shape.channels;
            if (depths.size() > 1 && channels != 1 && channels != 3)
                throw UsageError(
                    QString("%1 has %2 channels, unlike others in the set; remove it, or make the input gray (--gray)")
                        .arg(name(group), QString::number(channels)));
            shape.channels = std::max(shape.channels, channels);
        }
        if (!recipe_.method().needsOneSize)
            return shape;

        const std::vector<Kinship> sizes =
            groupsBy([](const Shape& each) { return std::pair(each.width, each.height); });
        shape = sizes[0].example->shape.withChannels(shape.channels);
        if (sizes.size() > 1 && mixedSizes == MixedSizes::Refuse)
            throw UsageError(QString("the images differ in size (%1 is %2, %3 is %4); use --resize %5x%6")
                                 .arg(name(sizes[0]), shape.sizeText(), name(sizes[1]),
                                      sizes[1].example->shape.sizeText(), QString::number(shape.width),
                                      QString::number(shape.height)));
        if (sizes.size() > 1)
            recipe_ = recipe_.with(
                {{"resize", Numbers{static_cast<double>(shape.width), static_cast<double>(shape.height)}}});
        for (Member& member : members_)
            member.shape = shape.withChannels(member.shape.channels);
        return shape;
    }

    Recipe recipe_;
    std::vector<Member> members_;
    PageStore& store_;
    const Observer& observer_;
    std::mutex reporting_;
};

} // namespace

Recipe fitted(Recipe recipe, std::span<const Input> inputs, MixedSizes mixedSizes, PageStore& store,
              const Observer& observer) {
    return recipe.needsFit() ? SetFit(std::move(recipe), inputs, store, observer).run(mixedSizes) : recipe;
}

Values fitSettingsOf(const Recipe& recipe) {
    Values settings = recipe.valuesOf(preparationParameters());
    settings["method"] = recipe.method().name;
    for (const Parameter& each : recipe.method().parameters)
        if (each.refits)
            settings[each.key] = recipe.values().at(each.key);
    return settings;
}

} // namespace normscope
