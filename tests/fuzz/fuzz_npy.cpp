#include "core/image/error.h"
#include "core/io/npy_reader.h"

#include <QBuffer>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace normscope;
    for (const QString& layout : {QString(), tensorLayouts()[static_cast<int>(size % 6)]}) {
        auto buffer = std::make_unique<QBuffer>();
        buffer->setData(reinterpret_cast<const char*>(data), static_cast<int>(size));
        buffer->open(QIODevice::ReadOnly);
        try {
            const std::unique_ptr<Reader> reader = openNpy(std::move(buffer), layout);
            if (reader->read(reader->info().pages - 1).image.shape() != reader->info().shape)
                std::abort();
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): a refusal is the right answer to most inputs.
        }
    }
    return 0;
}
