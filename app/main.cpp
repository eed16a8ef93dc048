#include "app/commands.h"
#include "app/console.h"
#include "core/image/error.h"

int main(int argc, char** argv) {
    using namespace normscope;
    try {
        const std::map<QString, int (*)(const Options&)> commands{
            {"", windowCommand},           {"apply", applyCommand}, {"recipe", recipeCommand},  {"code", codeCommand},
            {"identify", identifyCommand}, {"sheet", sheetCommand}, {"methods", methodsCommand}};
        const std::optional<Options> options = parseOptions(argc, argv);
        return options ? commands.at(options->command)(*options) : 0;
    } catch (const std::exception& failure) {
        complain(messageOf(failure));
        return dynamic_cast<const UsageError*>(&failure) ? 2 : 1;
    }
}
