#pragma once

#include "core/io/reader.h"

namespace normscope {

/// The pages of a TIFF that are like its first full one.
struct TiffStack {
    std::vector<std::uint64_t> directories; ///< Their offsets in the file.
    int passedOver = 0;
};

/// Walks a TIFF's directories once. Throws an Error if the file is truncated,
/// or is of a kind that OpenImageIO would misread without a word.
TiffStack surveyTiff(const QString& path);

/// Takes what ImageJ, OME or our own exports say in a TIFF's description into `info`, whose pages are counted.
/// Throws an Error if pages are missing.
void readTiffDescription(const QString& description, FileInfo& info);

} // namespace normscope
