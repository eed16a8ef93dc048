#include "core/engine/recipe_file.h"
#include "core/image/error.h"
#include "core/io/json_file.h"
#include "core/view/session_file.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace normscope;
    const QDir folder(NORMSCOPE_TESTS "/fixtures");
    try {
        const QJsonObject json = parseJson({reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)});
        QStringList problems;
        const Workspace workspace =
            isSession(json) ? sessionFrom(json, folder, problems) : Workspace{.recipe = recipeFrom(json, folder)};
        requestFor(workspace);
        if (recipeFrom(recipeJson(workspace.recipe), folder).values() != workspace.recipe.values())
            std::abort();
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): a refusal is the right answer to most inputs.
    }
    return 0;
}
