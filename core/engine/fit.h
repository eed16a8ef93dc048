#pragma once

#include "core/engine/observer.h"
#include "core/engine/page_store.h"
#include "core/methods/recipe.h"

namespace normscope {

/// What to do when a method needs images of one size and gets several.
enum class MixedSizes : std::uint8_t { Refuse, ResizeToCommonest };

/// The recipe with statistics fitted on every page of the inputs, if it needs any. Memory does not grow with the set.
/// Files that cannot be read are reported and left out. Throws a UsageError if the set as a whole will not do.
Recipe fitted(Recipe recipe, std::span<const Input> inputs, MixedSizes mixedSizes, PageStore& store,
              const Observer& observer);

/// The settings that a fit depends on.
Values fitSettingsOf(const Recipe& recipe);

} // namespace normscope
