#include "core/methods/parameter.h"

#include "core/image/error.h"

#include <QLocale>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace normscope {
namespace {

QChar separatorOf(Kind kind) {
    return kind == Kind::Size ? 'x' : kind == Kind::Interval ? ':' : ',';
}

/// Turns 1e-04 into 1e-4, and 1e+06 into 1e6.
QString withShortExponent(QString text) {
    static const QRegularExpression padding(R"(e\+?(-?)0*(?=\d))");
    return text.replace(padding, "e\\1");
}

bool allowsNumber(const Parameter& parameter, double number) {
    const bool whole = parameter.kind == Kind::Integer || parameter.kind == Kind::Size;
    return std::isfinite(number) && (parameter.strict ? number > parameter.least : number >= parameter.least) &&
           number <= parameter.most && (!whole || number == std::floor(number)) &&
           (!parameter.odd || std::fmod(number, 2) == 1);
}

bool allows(const Parameter& parameter, const Value& value) {
    const Kind kind = parameter.kind;
    if (const auto* word = std::get_if<QString>(&value))
        return parameter.words.contains(*word);
    if (const auto* number = std::get_if<double>(&value))
        return (kind == Kind::Real || kind == Kind::Integer) && allowsNumber(parameter, *number);
    const auto* numbers = std::get_if<Numbers>(&value);
    if (!numbers)
        return kind == Kind::Flag;
    if (numbers->empty() || !std::ranges::all_of(*numbers, [&](double each) { return allowsNumber(parameter, each); }))
        return false;
    return kind == Kind::List || (numbers->size() == 2 &&
                                  (kind == Kind::Size || (kind == Kind::Interval && numbers->at(0) <= numbers->at(1))));
}

double numberIn(const QString& text) {
    bool valid = false;
    const double number = text.toDouble(&valid);
    return valid ? number : std::nan("");
}

Value valueIn(const Parameter& parameter, QString text) {
    if (parameter.words.contains(text) || parameter.kind == Kind::Word)
        return text;
    if (parameter.kind == Kind::Flag)
        return text == "true" || text == "false" ? Value(text == "true") : Value(text);
    if (parameter.kind == Kind::Real || parameter.kind == Kind::Integer)
        return numberIn(text);
    Numbers numbers;
    for (const QString& part : text.replace(u'×', 'x').toLower().split(separatorOf(parameter.kind)))
        numbers.push_back(numberIn(part));
    return numbers;
}

[[noreturn]] void refuse(const Parameter& parameter, const QString& given) {
    throw UsageError(QString("%1 must be %2, not “%3”").arg(parameter.key, parameter.allowed(), given));
}

} // namespace

Value Parameter::parse(const QString& given) const {
    Value value = valueIn(*this, given.trimmed());
    if (!allows(*this, value))
        refuse(*this, given);
    return value;
}

void Parameter::check(const Value& value) const {
    if (!allows(*this, value))
        refuse(*this, text(value));
}

QString Parameter::text(const Value& value) const {
    if (const auto* word = std::get_if<QString>(&value))
        return *word;
    if (const auto* number = std::get_if<double>(&value))
        return exactText(*number);
    if (const auto* flag = std::get_if<bool>(&value))
        return *flag ? "true" : "false";
    QStringList parts;
    for (const double number : std::get<Numbers>(value))
        parts << exactText(number);
    return parts.join(separatorOf(kind));
}

QString Parameter::allowed() const {
    const QString bounds = std::isfinite(most)    ? QString(" from %1 to %2").arg(exactText(least), exactText(most))
                           : std::isfinite(least) ? (strict ? " > " : " ≥ ") + exactText(least)
                                                  : QString();
    const std::map<Kind, QString> forms{
        {Kind::Real, "a number" + bounds},
        {Kind::Integer, (odd ? "an odd number" : "a whole number") + bounds},
        {Kind::Flag, "true or false"},
        {Kind::List, "numbers" + bounds + " as a,b,c"},
        {Kind::Size, "WxH"},
        {Kind::Interval, "LO:HI with LO ≤ HI"},
    };
    QStringList choices = words;
    if (kind != Kind::Word)
        choices << forms.at(kind);
    const QString last = choices.takeLast();
    return choices.isEmpty() ? last : choices.join(", ") + " or " + last;
}

QString exactText(double number) {
    if (number == std::floor(number) && std::abs(number) < 1e9)
        return QString::number(static_cast<int>(number));
    const char format = std::abs(number) < 1e-3 ? 'e' : 'g';
    return withShortExponent(QString::number(number, format, QLocale::FloatingPointShortest));
}

QString roundedText(double number, int digits) {
    if (std::isnan(number))
        return "NaN";
    const bool large = std::abs(number) >= std::pow(10, digits) && std::abs(number) < 1e9;
    return exactText(large ? std::round(number) : QString::number(number, 'g', digits).toDouble());
}

} // namespace normscope
