#include "app/application.h"
#include "app/commands.h"
#include "ui/main_window.h"
#include "ui/theme.h"

#include <QSettings>

#include <clocale>

namespace normscope {

std::unique_ptr<QApplication> newApplication() {
    static int count = 1;
    static std::string name = "normscope";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    auto application = std::make_unique<QApplication>(count, arguments.data());
    QApplication::setOrganizationName("normscope");
    QApplication::setApplicationVersion(NORMSCOPE_VERSION);
    QApplication::setDesktopFileName("normscope");
    // Qt has adopted the user's locale, and the decoders parse numbers with it.
    std::setlocale(LC_NUMERIC, "C"); // NOLINT(concurrency-mt-unsafe): no work has started.
    return application;
}

int windowCommand(const Options& options) {
    const Recipe recipe = options.recipe();
    const auto application = newApplication();
    applyTheme(QSettings().value("theme").toString());
    MainWindow window;
    window.session().restore({.recipe = recipe, .view = window.session().view()});
    window.opener().open(options.inputs, options.text("layout"));
    window.show();
    return QApplication::exec();
}

} // namespace normscope
