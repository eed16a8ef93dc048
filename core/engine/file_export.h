#pragma once

#include "core/engine/batch.h"

namespace normscope {

/// Writes the result of one job of a batch, a page at a time. `embedded` is the recipe as JSON.
void exportFile(const Batch& batch, const Job& job, Reader& reader, const QString& embedded, std::any& memo);

} // namespace normscope
