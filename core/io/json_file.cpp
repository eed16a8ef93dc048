#include "core/io/json_file.h"

#include "core/image/error.h"
#include "core/io/files.h"

#include <QJsonDocument>
#include <QTextStream>

namespace normscope {

QJsonObject JsonFormat::stamp(QJsonObject json) const {
    json["format"] = name;
    json["version"] = version;
    return json;
}

void JsonFormat::check(const QJsonObject& json, const QStringList& keys) const {
    if (json["format"] != name)
        throw Error(QString("its “format” is not “%1”").arg(name));
    const int found = json["version"].toInt();
    if (found < 1)
        throw Error("its “version” must be a whole number from 1");
    if (found > version)
        throw Error(QString("its version is %1, and this Normscope reads up to version %2").arg(found).arg(version));
    objectIn(json, name, keys + QStringList{"format", "version"});
}

QJsonObject parseJson(const QByteArray& bytes) {
    QJsonParseError failure{};
    const QJsonDocument document = QJsonDocument::fromJson(bytes, &failure);
    if (failure.error != QJsonParseError::NoError)
        throw Error(QString("it is not valid JSON: %1 on line %2")
                        .arg(failure.errorString())
                        .arg(bytes.left(failure.offset).count('\n') + 1));
    return document.object();
}

QJsonObject readJson(const QString& path) {
    const std::unique_ptr<QFile> file = openForReading(path);
    if (file->size() > qint64{64} << 20)
        throw Error("it is over the limit of 64 MB for a recipe or session");
    return parseJson(QTextStream(file.get()).readAll().toUtf8());
}

void writeJson(const QString& path, const QJsonObject& json) {
    writeWhole(path, QJsonDocument(json).toJson());
}

QJsonObject objectIn(const QJsonValue& value, const QString& name, const QStringList& keys) {
    if (!value.isObject() && !value.isUndefined())
        throw Error(QString("“%1” must be an object").arg(name));
    const QJsonObject object = value.toObject();
    for (const QString& key : object.keys())
        if (!keys.contains(key))
            throw Error(QString("the key “%1” in “%2” is unknown").arg(key, name));
    return object;
}

std::vector<double> numbersIn(const QJsonValue& value, const QString& name, qsizetype count) {
    const QJsonArray array = value.toArray();
    std::vector<double> numbers;
    for (const QJsonValue each : array)
        if (each.isDouble())
            numbers.push_back(each.toDouble());
    if (!value.isArray() || std::ssize(numbers) != array.size() || (count >= 0 && array.size() != count))
        throw Error(QString("“%1” must be a list of %2numbers").arg(name, count < 0 ? "" : QString("%1 ").arg(count)));
    return numbers;
}

QJsonArray arrayOf(const std::vector<double>& numbers) {
    QJsonArray array;
    std::ranges::copy(numbers, std::back_inserter(array));
    return array;
}

} // namespace normscope
