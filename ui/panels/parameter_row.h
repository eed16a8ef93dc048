#pragma once

#include "ui/panels/widgets.h"
#include "ui/session.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QSlider>

namespace normscope {

/// The controls for one declared setting, with its hints and errors below them.
class ParameterRow : public QWidget {
    Q_OBJECT
public:
    ParameterRow(Session& session, const Parameter& parameter);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeControl();
    QLineEdit* makeField();
    void makeSlider(const Slider& range);
    /// False, with the reason on view, if the session refuses it.
    bool request(const std::function<Value()>& value);
    void slideTo(int stop);
    void takeText(QString text);
    void showValue();
    void showHints();

    Session& session_;
    const Parameter& parameter_;
    Numbers stops_; ///< The slider's values.
    QSlider* slider_ = nullptr;
    QLineEdit* field_ = nullptr;
    QComboBox* choice_ = nullptr;
    QCheckBox* flag_ = nullptr;
    Remark* remark_;
    QString error_;
    std::optional<Value> shown_;
};

} // namespace normscope
