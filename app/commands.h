#pragma once

#include "app/options.h"

// Each returns the exit status, or throws: a UsageError for status 2, and anything else for 1.
namespace normscope {

int applyCommand(const Options& options);
int recipeCommand(const Options& options);
int codeCommand(const Options& options);
int identifyCommand(const Options& options);
int sheetCommand(const Options& options);
int methodsCommand(const Options& options);
int windowCommand(const Options& options);

} // namespace normscope
