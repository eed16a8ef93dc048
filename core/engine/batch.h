#pragma once

#include "core/engine/observer.h"
#include "core/engine/output_names.h"
#include "core/methods/recipe.h"

#include <QSet>

namespace normscope {

/// What happens to an output that exists.
enum class Existing : std::uint8_t { Refuse, Overwrite, Skip };

struct Batch {
    std::vector<Job> jobs;
    Recipe recipe; ///< Already fitted.
    const Format* format;
    Existing existing = Existing::Refuse;
    QSet<QString> inputs; ///< The `identityOf` each file that must not be replaced.
};

/// Decodes, normalizes and writes several files at once, at a priority below the window's.
/// A file that fails is reported, and the rest are still done.
void runBatch(const Batch& batch, const Observer& observer);

/// The files that the batch would write and that exist, other than inputs.
QStringList existingOutputs(const Batch& batch);

} // namespace normscope
