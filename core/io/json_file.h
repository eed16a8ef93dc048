#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include <vector>

// Strict reading of our versioned JSON files. Everything here throws an Error that names the fault.
namespace normscope {

struct JsonFormat {
    const char* name;
    int version;

    QJsonObject stamp(QJsonObject json) const;
    /// Refuses other formats, newer versions and keys that are not listed.
    void check(const QJsonObject& json, const QStringList& keys) const;
};

QJsonObject parseJson(const QByteArray& bytes);
QJsonObject readJson(const QString& path);
void writeJson(const QString& path, const QJsonObject& json);

/// An object with no keys but these. An absent value is an empty one.
QJsonObject objectIn(const QJsonValue& value, const QString& name, const QStringList& keys);
/// An array of numbers: exactly `count`, if that is given.
std::vector<double> numbersIn(const QJsonValue& value, const QString& name, qsizetype count = -1);
QJsonArray arrayOf(const std::vector<double>& numbers);

} // namespace normscope
