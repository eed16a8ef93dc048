#include "core/io/tiff_handle.h"

namespace normscope {
namespace {

int keepFirst(TIFF*, void* kept, const char*, const char* format, va_list arguments) {
    if (auto* error = static_cast<QString*>(kept); error && error->isEmpty())
        *error = QString::vasprintf(format, arguments);
    return 1;
}

} // namespace

TiffHandle::TiffHandle(int descriptor, const char* mode) {
    TIFFOpenOptions* options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, keepFirst, &error_);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keepFirst, nullptr);
    tiff_ = TIFFFdOpenExt(descriptor, "TIFF", mode, options);
    TIFFOpenOptionsFree(options);
}

TiffHandle::~TiffHandle() {
    if (tiff_)
        TIFFCleanup(tiff_);
}

} // namespace normscope
