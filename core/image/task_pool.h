#pragma once

#include <functional>

namespace normscope {

/// What `parallelFor` runs on. It has a file of its own so that the TSan build can link another.
void runOnAllCores(int count, const std::function<void(int)>& task);

} // namespace normscope
