#pragma once

#include "core/io/reader.h"
#include "core/methods/recipe.h"

namespace normscope {

/// A command line that has been parsed, but not yet judged.
struct Options {
    QString command; ///< Empty for the window.
    QStringList inputs;
    std::map<QString, QStringList> given; ///< By flag name, without the dashes.

    bool has(const QString& flag) const { return given.contains(flag); }
    /// Its last value; empty if it was not given.
    QString text(const QString& flag) const { return has(flag) ? given.at(flag).last() : QString(); }

    /// The base that `--method`, `--preset` or `--recipe` names, with the single flags applied. Throws a UsageError.
    Recipe recipe() const;
};

/// Empty if it only asked for help or the version, which has been printed. Throws a UsageError.
std::optional<Options> parseOptions(int argc, char** argv);

} // namespace normscope
