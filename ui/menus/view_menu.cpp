#include "ui/menus/menus.h"
#include "ui/theme.h"
#include "ui/view/canvas.h"

#include <QActionGroup>
#include <QSettings>

namespace normscope {
namespace {

void addThemes(QMenu& menu) {
    QMenu* themes = menu.addMenu("&Theme");
    auto* group = new QActionGroup(themes);
    for (const QString name : {"System", "Light", "Dark"}) {
        QAction* action = group->addAction(themes->addAction('&' + name, [key = name.toLower()] {
            QSettings().setValue("theme", key);
            applyTheme(key);
        }));
        action->setCheckable(true);
        action->setChecked(QSettings().value("theme", "system") == name.toLower());
    }
}

} // namespace

void addViewMenu(MenuBuilder& menus) {
    MainWindow& w = menus.window();
    const auto change = [&s = w.session()](const std::function<void(View&)>& how) {
        return [&s, how] { s.changeView(how); };
    };
    menus.begin("&View");
    menus.separate(true);
    const std::array<MenuEntry, 4> comparisons{{{"&Side by side", {"1"}, "side-by-side", "Side by side"},
                                                {"&Wipe", {"2"}, "wipe", "Wipe"},
                                                {"&Difference", {"3"}, "difference", "Difference"},
                                                {"Sw&eep", {"4"}, "sweep", "Sweep"}}};
    for (int index = 0; const MenuEntry& entry : comparisons) {
        const auto comparison = static_cast<Comparison>(index++);
        menus.addSwitch(
            entry, [=](const Workspace& now) { return now.view.comparison == comparison; },
            change([=](View& view) { view.comparison = comparison; }));
    }
    menus.separate(true);
    menus.add({"&Fit", {"F"}, "fit", "Fit"}, change([](View& view) { view.camera = {}; }));
    menus.add({"&Actual pixels", {"Ctrl+1"}, "actual", "100%"},
              change([](View& view) { view.camera = {1, view.pin.value_or(view.camera.centre)}; }));
    menus.add({"Zoom &in", QKeySequence::ZoomIn}, [&w] { w.canvas().zoomBy(2); });
    menus.add({"Zoom &out", QKeySequence::ZoomOut}, [&w] { w.canvas().zoomBy(0.5); });
    menus.separate(true);
    menus.addSwitch(
        {"&Histograms", {"H"}, "histogram", "Histograms"}, [](const Workspace& now) { return now.view.histograms; },
        change([](View& view) { view.histograms = !view.histograms; }));
    menus.addSwitch(
        {"&Pin these settings on the left", {"P"}, "pin", "Pin settings"},
        [](const Workspace& now) { return now.pinned || now.reference; },
        [&s = w.session()] {
            s.setPinned(s.workspace().pinned || s.workspace().reference ? std::nullopt : std::optional(s.recipe()));
        });
    menus.add({"E&xplain the middle pixel", {"I"}}, change([](View& view) { view.pin = view.camera.centre; }));
    menus.add({"&Line profile across the middle", {"L"}},
              change([](View& view) { view.profile = {0, view.camera.centre.y(), 1, view.camera.centre.y()}; }));
    menus.add({"&Clear pixel, line and channel", {"Esc"}}, change([](View& view) {
                  view.pin.reset();
                  view.profile.reset();
                  view.channel = -1;
              }));
    menus.separate();
    addThemes(menus.menu());
}

} // namespace normscope
