#pragma once

#include "core/image/image.h"

#include <QVariantMap>

#include <map>
#include <vector>

// Files as other programs would write them.
namespace normscope::testing {

/// By OpenImageIO, with its attributes and "tile", a tile's side. A second or fourth channel is alpha.
QByteArray encoded(const QString& extension, const std::vector<Image>& pages, const QVariantMap& attributes = {});

/// An uncompressed page, exactly as given.
struct RawTiffPage {
    int width;
    int height;
    QByteArray samples;
    std::map<int, int> tags;
    QByteArray description;
};
QByteArray rawTiff(const std::vector<RawTiffPage>& pages);

/// `dictionary` is the header's text.
QByteArray rawNpy(const QByteArray& dictionary, const QByteArray& samples);

} // namespace normscope::testing
