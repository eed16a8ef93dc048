#include "core/image/task_pool.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace normscope {

void runOnAllCores(int count, const std::function<void(int)>& task) {
    // Isolated, so that a thread waiting here does not pick up another file and hold two in memory.
    tbb::this_task_arena::isolate([&] {
        tbb::task_group_context own(tbb::task_group_context::isolated);
        tbb::parallel_for(0, count, std::cref(task), tbb::simple_partitioner(), own);
    });
}

} // namespace normscope
