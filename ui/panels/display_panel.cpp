#include "ui/panels/display_panel.h"

#include "ui/panels/parameter_row.h"

#include <QBoxLayout>

namespace normscope {

DisplayPanel::DisplayPanel(Session& session)
    : session_(session),
      stage_(newChoice("stage")),
      colours_(newChoice("colours")),
      lock_(new QCheckBox("Lock the range")) {
    colours_->addItems({"gray, or RGB", "viridis", "diverging about 0"});
    colours_->setToolTip("For the screen and for figures. NaN is magenta.");
    stage_->setToolTip("View an intermediate in place of the result. Exports are always of the result.");
    lock_->setObjectName("lock");
    lock_->setToolTip("Keep black and white at these numbers, so that a change of scale shows");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(newRow("stage", stage_));
    column->addWidget(newRow("colours", colours_));
    for (const Parameter& parameter : displayParameters())
        column->addWidget(new ParameterRow(session, parameter));
    column->addWidget(newRow("", lock_));

    connect(stage_, &QComboBox::activated, this,
            [this] { session_.changeView([&](View& view) { view.stage = stage_->currentData().toString(); }); });
    connect(colours_, &QComboBox::activated, this, [this](int index) {
        session_.changeView([&](View& view) { view.colours = static_cast<ColourMap>(index); });
    });
    connect(lock_, &QCheckBox::clicked, this, &DisplayPanel::lockRange);
    connect(&session, &Session::changed, this, &DisplayPanel::showView);
    showView();
}

void DisplayPanel::showView() {
    const Method& method = session_.recipe().method();
    if (std::exchange(shown_, &method) != &method) {
        stage_->clear();
        stage_->addItem("Result", "");
        for (const Stage& stage : method.stages)
            stage_->addItem(stage.title, stage.key);
    }
    stage_->setCurrentIndex(std::max(0, stage_->findData(session_.view().stage)));
    colours_->setCurrentIndex(static_cast<int>(session_.view().colours));
    lock_->setChecked(!session_.recipe().values().isWord("range"));
}

void DisplayPanel::lockRange(bool locked) {
    const std::vector<PaneFrame>& panes = session_.frame()->panes;
    if (!locked) {
        session_.setValue("range", session_.recipe().parameter("range").initial);
    } else if (!panes.empty() && panes.back().error.isEmpty()) {
        // As many digits as a float has, so that locking clips nothing.
        const Range& range = panes.back().range;
        session_.setValue("range",
                          Numbers{roundedText(range.low, 8).toDouble(), roundedText(range.high, 8).toDouble()});
    }
    showView();
}

} // namespace normscope
