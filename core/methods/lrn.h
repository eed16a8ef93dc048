#pragma once

#include "core/kernels/lrn_form.h"
#include "core/methods/parameter.h"

namespace normscope {

/// What the settings of `lrn` mean under their convention.
LrnForm lrnFormOf(const Values& values);

/// The settings that mean `form` under a convention, unless it has none.
std::optional<Values> lrnValuesOf(const LrnForm& form, const QString& convention);

QStringList lrnConventions();

} // namespace normscope
