#pragma once

#include <QString>

#include <tiffio.h>

#include <memory>

namespace normscope {

/// libtiff on a descriptor that stays open afterwards, with errors kept rather than printed.
class TiffHandle {
public:
    /// Null if libtiff refuses the file.
    TiffHandle(int descriptor, const char* mode);
    TiffHandle(const TiffHandle&) = delete;
    TiffHandle& operator=(const TiffHandle&) = delete;
    ~TiffHandle();

    TIFF* get() const { return tiff_; }
    /// The first one; empty if there was none.
    const QString& error() const { return error_; }

private:
    QString error_;
    TIFF* tiff_;
};

} // namespace normscope
