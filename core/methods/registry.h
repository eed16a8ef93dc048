#pragma once

#include "core/methods/method.h"

namespace normscope {

const std::vector<Method>& methods();

/// Throws a UsageError that lists the methods.
const Method& methodNamed(const QString& name);

} // namespace normscope
