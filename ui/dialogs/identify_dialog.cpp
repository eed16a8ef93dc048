#include "core/analysis/identify.h"
#include "core/io/files.h"
#include "core/methods/lrn.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/tool_dialog.h"
#include "ui/panels/widgets.h"

#include <QPushButton>

namespace normscope {
namespace {

class IdentifyDialog : public ToolDialog {
public:
    IdentifyDialog(Session& session, const QString& path, QWidget* parent)
        : ToolDialog("Compare with reference output", parent),
          session_(session),
          found_(newText("Searching…")),
          slips_(newText()),
          adopt_(addButton("Use these settings",
                           [this] { session_.setRecipe(adoptable().value_or(session_.recipe())); })) {
        QFont bold = font();
        bold.setBold(true);
        slips_->setFont(bold);
        slips_->setObjectName("slips");
        found_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        adopt_->setEnabled(false);
        add(found_);
        add(slips_, 1);
        resize(480, 200);
        connect(&session, &Session::changed, this, [this] { showSlips(); });
        connect(&task_, &BackgroundTask::failed, found_, &QLabel::setText);

        const Input input = session.workspace().currentInput() ? *session.workspace().currentInput() : Input();
        task_.start([this, input, path](const Observer&) {
            const Input reference{path, session_.store().info(input).layout, revisionOf(path)};
            task_.post([this, reference] {
                session_.setReference(reference);
                session_.changeView([](View& view) {
                    view.comparison = Comparison::Difference;
                    view.colours = ColourMap::Diverging;
                    view.stage.clear();
                });
            });
            return [this, identification = identify(input, reference)] {
                identification_ = identification;
                found_->setText(describe(identification));
                showSlips();
            };
        });
    }

private:
    /// In the current convention if that can express them.
    std::optional<Recipe> adoptable() const {
        const Recipe lrn = session_.recipe().withMethod("lrn");
        for (const QString& convention : QStringList{lrn.values().word("convention")} + lrnConventions())
            if (const std::optional<Values> values =
                    identification_ ? lrnValuesOf(identification_->form, convention) : std::nullopt)
                return Recipe("lrn").with(*values).with({{"input-scale", QString("native")}});
        return std::nullopt;
    }

    void showSlips() {
        if (!identification_ || !identification_->match)
            return;
        adopt_->setEnabled(adoptable().has_value());
        const Recipe& recipe = session_.recipe();
        const QStringList slips = recipe.method().name == "lrn"
                                      ? slipsBetween(lrnFormOf(recipe.values()), identification_->form)
                                      : QStringList{"the method is LRN"};
        slips_->setText(slips.isEmpty() ? "The current settings are the same."
                                        : "In the reference, " + slips.join("; ") + '.');
    }

    Session& session_;
    QLabel* found_;
    QLabel* slips_;
    QPushButton* adopt_;
    std::optional<Identification> identification_;
    BackgroundTask task_;
};

} // namespace

QDialog* newIdentifyDialog(Session& session, const QString& reference, QWidget* parent) {
    return new IdentifyDialog(session, reference, parent);
}

} // namespace normscope
