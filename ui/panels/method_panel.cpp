#include "ui/panels/method_panel.h"

#include "core/methods/presets.h"
#include "core/methods/registry.h"
#include "ui/panels/parameter_row.h"

namespace normscope {

MethodPanel::MethodPanel(Session& session)
    : session_(session),
      method_(newChoice("method")),
      preset_(newChoice("preset")),
      formula_(new QLabel),
      remark_(new Remark),
      refit_(new QPushButton("Fit on the open images instead")),
      rows_(new QVBoxLayout) {
    for (const Method& method : methods()) {
        method_->addItem(method.title, method.name);
        method_->setItemData(method_->count() - 1, method.summary, Qt::ToolTipRole);
    }
    preset_->setPlaceholderText("Choose…");
    for (const Preset& preset : presets()) {
        preset_->addItem(preset.name);
        preset_->setItemData(preset_->count() - 1, preset.source, Qt::ToolTipRole);
    }
    formula_->setObjectName("formula");
    formula_->setTextFormat(Qt::RichText);
    formula_->setAlignment(Qt::AlignCenter);
    formula_->setContentsMargins(0, 6, 0, 6);
    QFont larger = font();
    larger.setPointSizeF(larger.pointSizeF() * 1.15);
    formula_->setFont(larger);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(newRow("Method", method_));
    column->addWidget(newRow("Preset", preset_));
    column->addWidget(formula_);
    column->addWidget(remark_);
    column->addWidget(refit_);
    column->addLayout(rows_);

    connect(method_, &QComboBox::activated, this, [this] { session_.setMethod(method_->currentData().toString()); });
    connect(preset_, &QComboBox::textActivated, this,
            [this](const QString& name) { session_.setRecipe(presetNamed(name)); });
    connect(refit_, &QPushButton::clicked, this,
            [this] { session_.setRecipe(session_.recipe().withStatistics(nullptr)); });
    connect(&session, &Session::changed, this, &MethodPanel::showRecipe);
    connect(&session, &Session::frameChanged, this, &MethodPanel::showRemarks);
    showRecipe();
}

void MethodPanel::showRecipe() {
    const Recipe& recipe = session_.recipe();
    const auto preset = std::ranges::find(presets(), recipe, &Preset::recipe);
    method_->setCurrentIndex(method_->findData(recipe.method().name));
    preset_->setCurrentIndex(preset == presets().end() ? -1 : preset_->findText(preset->name));
    formula_->setText(recipe.method().formula(recipe.values()));
    refit_->setVisible(recipe.statistics() != nullptr);
    if (std::exchange(shown_, &recipe.method()) == &recipe.method())
        return;

    session_.setGestureActive(false); // Its slider may be about to go.
    while (const std::unique_ptr<QLayoutItem> item{rows_->takeAt(0)}) {
        QWidget* row = item->widget();
        session_.disconnect(row);
        row->setObjectName({});
        row->setEnabled(false);
        row->hide();
        row->deleteLater();
    }
    QWidget* previous = refit_;
    for (const Parameter& parameter : recipe.method().parameters) {
        auto* row = new ParameterRow(session_, parameter);
        rows_->addWidget(row);
        for (QWidget* control : row->findChildren<QWidget*>())
            if (control->focusPolicy() == Qt::StrongFocus && control->window() == window())
                setTabOrder(std::exchange(previous, control), control);
    }
}

void MethodPanel::showRemarks() {
    const Frame& frame = *session_.frame();
    QStringList remarks;
    if (frame.recipe && frame.recipe->statistics())
        remarks << QString(frame.request.focus.recipe.statistics() ? "Saved statistics, fitted on a set of %1."
                                                                   : "Fitted on the open set of %1.")
                       .arg(frame.recipe->statistics()->images());
    for (const Hint& hint : frame.hints)
        if (hint.key.isEmpty())
            remarks << hint.text;
    remark_->say(remarks.join(' '));
}

} // namespace normscope
