#pragma once

#include "core/engine/formats.h"
#include "core/io/reader.h"

namespace normscope {

/// One input and where its result goes.
struct Job {
    Input input;
    int depth = 0; ///< How many of the input's folders are mirrored.
    QString output;
};

/// Gives each job an output in `folder`: the input's stem and the format's extension. Those that would collide,
/// even where case is ignored, keep their own extension too, and then take on parent folders.
void nameOutputs(std::vector<Job>& jobs, const QString& folder, const Format& format);

/// The files that an output comes to: itself, or a numbered picture for each page of a stack.
QStringList filesOf(const QString& output, const Format& format, int pages);

} // namespace normscope
