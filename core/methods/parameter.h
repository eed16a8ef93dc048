#pragma once

#include <QStringList>

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <variant>
#include <vector>

namespace normscope {

using Numbers = std::vector<double>;
using Value = std::variant<QString, double, bool, Numbers>;

enum class Kind : std::uint8_t {
    Real,
    Integer,
    Word,
    Flag,
    List,     ///< a,b,c
    Size,     ///< WxH
    Interval, ///< LO:HI
};

struct Slider {
    double from;
    double to;
    bool logarithmic = false;
};

/// The one declaration of a setting. Its control, flag, recipe entry and validation all come from here.
struct Parameter {
    QString key;
    Kind kind;
    Value initial;
    QString help;
    QStringList words;   ///< The choices of a Word; for other kinds, what may stand in place of numbers.
    double least = 0;    ///< Of each number.
    bool strict = false; ///< `least` itself is not allowed.
    double most = std::numeric_limits<double>::infinity();
    bool odd = false;
    std::optional<Slider> slider;
    bool refits = false;                  ///< Statistics fitted with one value are wrong for another.
    std::function<QString(double)> gloss; ///< What a number means, shown beside it.

    /// Both throw a UsageError that names the key and what it allows.
    Value parse(const QString& given) const;
    void check(const Value& value) const;

    /// The text that `parse` turns back into exactly this value.
    QString text(const Value& value) const;
    /// In words, such as "a number ≥ 0, or mean".
    QString allowed() const;
};

/// The shortest text that reads back exactly, always with a point.
QString exactText(double number);
/// For people: at most `digits` significant digits.
QString roundedText(double number, int digits = 4);

/// Settings by key.
struct Values : std::map<QString, Value> {
    using map::map;

    double number(const QString& key) const { return std::get<double>(at(key)); }
    int integer(const QString& key) const { return static_cast<int>(number(key)); }
    bool flag(const QString& key) const { return std::get<bool>(at(key)); }
    const Numbers& numbers(const QString& key) const { return std::get<Numbers>(at(key)); }
    const QString& word(const QString& key) const { return std::get<QString>(at(key)); }
    bool isWord(const QString& key) const { return std::holds_alternative<QString>(at(key)); }
    bool is(const QString& key, const char* choice) const { return isWord(key) && word(key) == QLatin1String(choice); }
};

} // namespace normscope
