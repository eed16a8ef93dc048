#include "core/engine/batch.h"

#include "core/engine/file_export.h"
#include "core/engine/prepare.h"
#include "core/engine/recipe_file.h"
#include "core/image/error.h"
#include "core/io/files.h"
#include "core/io/raw_samples.h"

#include <QJsonDocument>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <condition_variable>
#include <future>

namespace normscope {
namespace {

/// Holds files back while those in progress might fill a share of the memory. One always gets through.
class MemoryGate {
public:
    [[nodiscard]] std::shared_ptr<void> enter(const Shape& shape) {
        const std::size_t bytes = shape.samples() * 3 * sizeof(float);
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return used_ == 0 || used_ + bytes <= budget_; });
        used_ += bytes;
        return {nullptr, [this, bytes](void*) {
                    const std::scoped_lock leaving(mutex_);
                    used_ -= bytes;
                    changed_.notify_all();
                }};
    }

private:
    std::size_t budget_ = physicalMemory() / 8;
    std::size_t used_ = 0;
    std::mutex mutex_;
    std::condition_variable changed_;
};

} // namespace

void runBatch(const Batch& batch, const Observer& observer) {
    const bool embeds = batch.format->name != "npy" && batch.format->name != "jpeg";
    const QString embedded = embeds ? QJsonDocument(recipeJson(batch.recipe)).toJson(QJsonDocument::Compact) : "";
    const int total = static_cast<int>(batch.jobs.size());
    std::atomic<int> next = 0;
    int done = 0;
    std::mutex reporting;
    MemoryGate gate;
    const auto runJob = [&](const Job& job, std::any& memo) {
        QStringList notices;
        QString cause;
        try {
            const std::unique_ptr<Reader> reader = openReader(job.input);
            notices = reader->info().notices;
            const Shape& shape = reader->info().shape;
            const Shape largest = std::max(shape, preparedShape(shape, batch.recipe.values()),
                                           [](const Shape& a, const Shape& b) { return a.samples() < b.samples(); });
            const auto admitted = gate.enter(largest);
            exportFile(batch, job, *reader, embedded, memo);
            if (largest.samples() > 1 << 24) // The gate no longer counts it.
                memo.reset();
        } catch (const std::exception& failure) {
            cause = messageOf(failure);
        }
        const std::scoped_lock lock(reporting);
        for (const QString& notice : notices)
            observer.notice(job.input.path, notice);
        if (!cause.isEmpty())
            observer.failure(job.input.path, cause);
        observer.progress("Writing", ++done, total);
    };

    // Threads of their own, and one more than there are cores, because each spends time waiting for the disk.
    const int cores = tbb::this_task_arena::max_concurrency();
    const int threads = std::min(total, cores + 1);
    tbb::task_arena arena(threads + cores - 1, threads, tbb::task_arena::priority::low);
    std::vector<std::future<void>> workers(threads);
    for (std::future<void>& worker : workers)
        worker = std::async(std::launch::async, [&, token = CancelScope::current()] {
            const CancelScope scope(token);
            std::any memo;
            for (int index = next++; index < total; index = next++) {
                throwIfCancelled();
                arena.execute([&] { runJob(batch.jobs[index], memo); });
            }
        });
    for (std::future<void>& worker : workers)
        worker.get();
}

QStringList existingOutputs(const Batch& batch) {
    QStringList existing;
    for (const Job& job : batch.jobs) {
        throwIfCancelled();
        try {
            for (const QString& path : filesOf(job.output, *batch.format, openReader(job.input)->info().pages))
                if (isTaken(path) && !batch.inputs.contains(identityOf(path)))
                    existing << path;
        } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): it has no output, and the batch says why.
        }
    }
    return existing;
}

} // namespace normscope
