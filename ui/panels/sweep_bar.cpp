#include "ui/panels/sweep_bar.h"

#include "core/image/error.h"

#include <QBoxLayout>
#include <QRegularExpression>

namespace normscope {
namespace {

constexpr const char* nothing = "nothing";

/// Spaces or semicolons part the values, so a comma within one can be a decimal point; without those, commas do.
QStringList valuesIn(const QString& text) {
    static const QRegularExpression separators(R"(,?[\s;]+)");
    QStringList values = text.split(separators, Qt::SkipEmptyParts);
    return values.size() == 1 ? values[0].split(',', Qt::SkipEmptyParts) : values.replaceInStrings(",", ".");
}

} // namespace

SweepBar::SweepBar(Session& session)
    : session_(session),
      axes_{{{newChoice("across"), new QLineEdit}, {newChoice("down"), new QLineEdit}}},
      remark_(new Remark) {
    auto* column = new QVBoxLayout(this);
    auto* line = new QHBoxLayout;
    column->setContentsMargins(12, 6, 12, 6);
    column->addLayout(line);
    column->addWidget(remark_);
    for (const Axis& axis : axes_) {
        axis.values->setAccessibleName("Values " + axis.key->objectName());
        line->addWidget(new QLabel(&axis == axes_.data() ? "Vary" : " and"));
        line->addWidget(axis.key);
        line->addWidget(axis.values, 1);
        connect(axis.key, &QComboBox::textActivated, this, [this, axis](const QString& key) {
            // The key may be left over from another method.
            const bool known = sweepKeys(session_.recipe()).contains(key);
            if (known || key == nothing)
                axis.values->setText(known ? suggestedVariation(session_.recipe(), key).values.join("  ") : "");
            takeSweep();
        });
        connect(axis.values, &QLineEdit::editingFinished, this, &SweepBar::takeSweep);
    }
    connect(&session, &Session::changed, this, &SweepBar::showSweep);
    hide();
}

void SweepBar::showSweep() {
    const View& view = session_.view();
    setVisible(view.comparison == Comparison::Sweep);
    const std::pair now(&session_.recipe().method(), view.sweep);
    if (std::exchange(shown_, now) == now)
        return;
    remark_->say("Click a picture to take its settings.");
    for (std::size_t index = 0; index < axes_.size(); ++index) {
        const auto [key, values] = axes_[index];
        const Variation variation = index < view.sweep.size() ? view.sweep[index] : Variation{nothing};
        QStringList keys = (index > 0 ? QStringList{nothing} : QStringList()) + sweepKeys(session_.recipe()) +
                           QStringList{variation.key};
        keys.removeDuplicates();
        key->clear();
        key->addItems(keys);
        key->setCurrentText(variation.key);
        values->setText(variation.values.join("  "));
        values->setCursorPosition(0);
    }
}

void SweepBar::takeSweep() {
    std::vector<Variation> sweep;
    for (const auto [key, values] : axes_)
        if (key->currentText() != nothing)
            sweep.push_back({key->currentText(), valuesIn(values->text())});
    try {
        sweepCells(session_.recipe(), sweep);
        shown_ = {};
        session_.changeView([&](View& view) { view.sweep = sweep; });
        showSweep();
    } catch (const UsageError& refusal) {
        remark_->say(messageOf(refusal), true);
    }
}

} // namespace normscope
