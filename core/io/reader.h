#pragma once

#include "core/image/page.h"

#include <QStringList>

#include <vector>

namespace normscope {

/// A file to read.
struct Input {
    QString path;
    QString layout;           ///< The axes of an `.npy`, such as "chw"; empty to judge them from its shape.
    std::size_t revision = 0; ///< Differs when the file has changed, so that caches miss.

    bool operator==(const Input&) const = default;
};

/// Pixels per unit of length; 0 if the file does not say.
struct Resolution {
    double x = 0;
    double y = 0;
    QString unit;    ///< "in", "cm", a microscope's own such as "micron", or empty.
    QString spacing; ///< Between pages, in that unit.
};

/// What a file's headers say.
struct FileInfo {
    Shape shape; ///< Of each page: upright, without alpha.
    int pages = 1;
    Encoding encoding;
    QString layout; ///< Of an `.npy`; empty for pictures.
    Resolution resolution;
    QStringList pageAxes;   ///< What the pages of a microscope's stack are, in ImageJ's terms, such as "frames=20".
    QString embeddedRecipe; ///< JSON, in our own exports.
    QStringList notices;
};

class Reader {
public:
    virtual ~Reader() = default;
    virtual const FileInfo& info() const = 0;
    /// Throws an Error with the cause if the page is damaged.
    virtual Page read(int page) = 0;
};

/// Opens a file as what its content says that it is. Throws an Error with the cause, but not the file's name.
std::unique_ptr<Reader> openReader(const Input& input);

/// In lower case, without the dot.
const QStringList& imageExtensions();
const QStringList& tensorLayouts();

/// The key under which exports embed their recipe.
inline constexpr const char* recipeKey = "normscope";

} // namespace normscope
