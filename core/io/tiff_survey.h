#pragma once

#include "core/io/reader.h"

namespace normscope {

struct TiffPage {
    std::uint64_t directory; ///< Its offset in the file.
    bool preview;            ///< Marked as a reduced copy or a mask.
    std::uint32_t width;
    std::uint32_t height;
    int samples;
    int bits;
    int format;
};

/// Walks a TIFF's directories once. Throws an Error if the file is truncated,
/// or is of a kind that OpenImageIO would misread without a word.
std::vector<TiffPage> surveyTiff(const QString& path);

/// Takes what ImageJ, OME or our own exports say in a TIFF's description into `info`, whose pages are counted.
/// Throws an Error if pages are missing.
void readTiffDescription(const QString& description, FileInfo& info);

} // namespace normscope
