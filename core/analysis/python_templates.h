#pragma once

#include "core/methods/method.h"

namespace normscope {

/// The parts of a generated module that do not depend on the method. `@name@` marks a gap.
struct PythonTemplates {
    const char* header;
    const char* pad;
    const char* resize;
    const char* gabor;
    const char* gray;   ///< One statement.
    const char* entry;  ///< @signature@, @steps@
    const char* indent; ///< Of its steps.
    const char* table;  ///< How its steps name the table.
    const char* sample; ///< An expression that runs it on the (H, W, C) array `sample`, and gives the same.
};

const PythonTemplates& pythonTemplatesOf(Target target);

} // namespace normscope
