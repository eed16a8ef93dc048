#pragma once

#include "core/io/reader.h"
#include "core/kernels/lrn_form.h"
#include "core/methods/recipe.h"

// The same settings, as other programs would be told them.
namespace normscope {

struct Spelling {
    QString framework;
    QString text; ///< Code, or why there is none.
    bool exists;
};

/// In PyTorch, TensorFlow, Caffe and ONNX.
std::vector<Spelling> spellingsOf(const LrnForm& form);

/// After a change of LRN convention that changed the result: `after`, with the alpha that gives the old result back.
std::optional<Recipe> withResultKept(const Recipe& before, const Recipe& after);

/// The method, and the settings that are not its defaults, as flags for a POSIX shell.
QString flagsOf(const Recipe& recipe);

/// A whole `normscope apply` line.
QString commandOf(const Recipe& recipe, std::span<const Input> inputs, const QString& output);

} // namespace normscope
