#include "core/image/task_pool.h"

#include <future>

namespace normscope {

/// TSan cannot see how a packaged oneTBB synchronizes. With plain threads it can check what the loops do.
void runOnAllCores(int count, const std::function<void(int)>& task) {
    const auto everyOther = [&](int first) {
        for (int index = first; index < count; index += 2)
            task(index);
    };
    std::future<void> odd = std::async(count > 1 ? std::launch::async : std::launch::deferred, everyOther, 1);
    everyOther(0);
    odd.get();
}

} // namespace normscope
