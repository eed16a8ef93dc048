#pragma once

#include "core/io/reader.h"
#include "core/kernels/lrn_form.h"

namespace normscope {

/// The LRN that comes nearest to turning one file into another.
struct Identification {
    LrnForm form;
    double maxError = 0; ///< Relative, over every value.
    bool match = false;
    QStringList remarks; ///< What the data cannot tell.
};

/// The output is read with the input's axes; if those were guessed and nothing fits, the other order is tried.
/// Throws an Error if they cannot be compared.
Identification identify(const Input& input, const Input& output);

/// Says how `found` differs from `expected`, naming the usual slips in porting; empty if it does not.
QStringList slipsBetween(const LrnForm& expected, const LrnForm& found);

/// In a few lines, for people.
QString describe(const Identification& identification);

} // namespace normscope
