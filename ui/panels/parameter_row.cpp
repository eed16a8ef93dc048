#include "ui/panels/parameter_row.h"

#include "core/image/error.h"

#include <QBoxLayout>

#include <cmath>

namespace normscope {
namespace {

/// Round numbers, evenly spaced on the slider's scale.
Numbers stopsOf(const Parameter& parameter, const Slider& range) {
    const int steps = range.logarithmic ? qRound(40 * std::log10(range.to / range.from)) : 200;
    Numbers stops;
    for (int step = 0; step <= steps; ++step) {
        double stop = range.logarithmic ? range.from * std::pow(range.to / range.from, 1.0 * step / steps)
                                        : std::lerp(range.from, range.to, 1.0 * step / steps);
        stop = parameter.kind == Kind::Integer ? std::round(stop)
                                               : roundedText(stop, range.logarithmic ? 2 : 4).toDouble();
        if ((stops.empty() || stop > stops.back()) && (!parameter.odd || std::fmod(stop, 2) == 1))
            stops.push_back(stop);
    }
    return stops;
}

} // namespace

ParameterRow::ParameterRow(Session& session, const Parameter& parameter)
    : session_(session), parameter_(parameter), remark_(new Remark) {
    setObjectName(parameter.key);
    setToolTip(parameter.help + (parameter.slider ? ". Double-click the slider to reset it." : ""));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    QWidget* row = newRow(QString(parameter.key).replace('-', ' '), makeControl());
    if (slider_)
        row->layout()->addWidget(makeField());
    column->addWidget(row);
    column->addWidget(remark_);
    for (QWidget* control : std::initializer_list<QWidget*>{slider_, field_, choice_, flag_})
        if (control) {
            control->setAccessibleName(parameter.key);
            control->setAccessibleDescription(parameter.help);
        }
    connect(&session, &Session::changed, this, &ParameterRow::showValue);
    connect(&session, &Session::frameChanged, this, &ParameterRow::showHints);
    connect(&session, &Session::gestureEnded, this, &ParameterRow::showHints);
    showValue();
}

QWidget* ParameterRow::makeControl() {
    if (parameter_.slider) {
        makeSlider(*parameter_.slider);
        return slider_;
    }
    if (parameter_.kind == Kind::Flag) {
        flag_ = new QCheckBox;
        connect(flag_, &QCheckBox::clicked, this, [this](bool checked) { request([=] { return checked; }); });
        return flag_;
    }
    if (parameter_.words.size() < 2)
        return makeField();
    choice_ = newChoice({});
    choice_->addItems(parameter_.words);
    if (parameter_.kind != Kind::Word) {
        choice_->setLineEdit(makeField());
        choice_->setInsertPolicy(QComboBox::NoInsert);
    }
    connect(choice_, &QComboBox::textActivated, this, &ParameterRow::takeText);
    return choice_;
}

QLineEdit* ParameterRow::makeField() {
    field_ = new QLineEdit;
    field_->setPlaceholderText(slider_ ? "" : parameter_.allowed());
    if (slider_)
        field_->setFixedWidth(parameter_.gloss ? 112 : 72);
    field_->installEventFilter(this);
    connect(field_, &QLineEdit::editingFinished, this, [this] {
        if (field_->isModified())
            takeText(field_->text());
    });
    return field_;
}

void ParameterRow::makeSlider(const Slider& range) {
    stops_ = stopsOf(parameter_, range);
    slider_ = new Unwheeled<QSlider>;
    slider_->setOrientation(Qt::Horizontal);
    slider_->setRange(0, static_cast<int>(stops_.size()) - 1);
    slider_->setPageStep(std::max(1, slider_->maximum() / 10));
    slider_->installEventFilter(this);
    connect(slider_, &QSlider::valueChanged, this, &ParameterRow::slideTo);
}

bool ParameterRow::eventFilter(QObject* watched, QEvent* event) {
    if (watched == field_) { // It would keep Export, as "end of line", and Undo with nothing of its own to undo.
        const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
        return key &&
               (key->keyCombination() == (Qt::CTRL | Qt::Key_E) ||
                (!field_->isModified() && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))));
    }
    if (event->type() == QEvent::MouseButtonDblClick) {
        request([this] { return parameter_.initial; });
        return true;
    }
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonRelease)
        session_.setGestureActive(event->type() == QEvent::MouseButtonPress);
    return QWidget::eventFilter(watched, event);
}

bool ParameterRow::request(const std::function<Value()>& value) {
    QString error;
    try {
        session_.setValue(parameter_.key, value());
    } catch (const UsageError& refusal) {
        error = messageOf(refusal);
    }
    shown_.reset();
    showValue();
    error_ = error;
    showHints();
    return error.isEmpty();
}

void ParameterRow::slideTo(int stop) {
    // A stop that the other settings rule out, such as an even size in Caffe, is passed over.
    const auto* current = std::get_if<double>(&session_.recipe().values().at(parameter_.key));
    const int next = std::clamp(stop + (current && stops_[stop] < *current ? -1 : 1), 0, slider_->maximum());
    if (!request([&] { return stops_[stop]; }))
        request([&] { return stops_[slider_->isSliderDown() ? std::min(stop + 1, slider_->maximum()) : next]; });
}

void ParameterRow::takeText(QString text) {
    // A comma is a decimal point, except that it separates a list that has no semicolons.
    if (parameter_.kind != Kind::List || text.contains(';'))
        text.replace(',', '.').replace(';', ',');
    text = text.section('(', 0, 0).replace(u'−', '-').trimmed();
    request([&] { return text.isEmpty() ? parameter_.initial : parameter_.parse(text); });
}

void ParameterRow::showValue() {
    const auto found = session_.recipe().values().find(parameter_.key);
    if (found == session_.recipe().values().end() || shown_ == found->second)
        return;
    const Value& value = shown_.emplace(found->second);
    const auto* number = std::get_if<double>(&value);
    error_.clear();
    if (flag_)
        flag_->setChecked(value == Value(true));
    if (choice_)
        choice_->setCurrentIndex(choice_->findText(parameter_.text(value)));
    if (field_) {
        field_->setText(parameter_.text(value) +
                        (number && parameter_.gloss ? " (" + parameter_.gloss(*number) + ")" : ""));
        field_->setCursorPosition(0);
    }
    if (slider_ && !slider_->isSliderDown()) {
        const QSignalBlocker quiet(slider_);
        slider_->setValue(number ? static_cast<int>(std::ranges::lower_bound(stops_, *number) - stops_.begin()) : 0);
    }
}

void ParameterRow::showHints() {
    QStringList hints;
    for (const Hint& hint : session_.frame()->hints)
        if (hint.key == parameter_.key)
            hints << hint.text;
    const QString text = error_.isEmpty() ? hints.join(' ') : error_;
    // A line that came or went during a drag would move the slider from under the cursor.
    if (!session_.isInGesture() || text.isEmpty() == remark_->isHidden())
        remark_->say(text, !error_.isEmpty());
}

} // namespace normscope
