#include "core/analysis/python_code.h"

#include "core/analysis/python_templates.h"
#include "core/engine/prepare.h"
#include "core/image/error.h"
#include "core/io/files.h"
#include "core/io/number_writers.h"

#include <QDir>
#include <QRegularExpression>

#include <cmath>

namespace normscope {
namespace {

constexpr std::ptrdiff_t mostInlineValues = 1000;

QString literalOf(double number) {
    return std::isnan(number) ? "np.nan" : std::isinf(number) ? (number < 0 ? "-np.inf" : "np.inf") : exactText(number);
}

/// A list with a few numbers on each line.
QString listOf(const Numbers& numbers) {
    QString text = "[";
    for (std::size_t i = 0; i < numbers.size(); ++i)
        text += (i % 4 == 0 ? "\n    " : " ") + literalOf(numbers[i]) + ',';
    return text + "\n]";
}

/// The settings that `code` refers to.
QString constantsFor(const Recipe& recipe, const QString& code) {
    QString text;
    for (const Parameter* parameter : recipe.parameters()) {
        const QString name = parameter->key.toUpper().replace('-', '_');
        const Value& value = recipe.values().at(parameter->key);
        QString literal = parameter->text(value);
        if (std::holds_alternative<QString>(value))
            literal = '"' + literal + '"';
        else if (std::holds_alternative<Numbers>(value))
            literal = '[' + literal.replace(QRegularExpression("[,x:]"), ", ") + ']';
        if (code.contains(QRegularExpression("\\b" + name + "\\b")))
            text += name + " = " + literal + '\n';
    }
    return text;
}

double inputMaxOf(const Recipe& recipe) {
    return recipe.values().isWord("input-max") ? 255 : recipe.values().number("input-max");
}

/// A shape that the recipe accepts.
Shape sampleShape(const Recipe& recipe) {
    const Values& values = recipe.values();
    Shape shape{23, 17, 7};
    for (const Parameter& parameter : recipe.method().parameters)
        if (parameter.kind == Kind::List && !values.isWord(parameter.key) && values.numbers(parameter.key).size() > 1)
            shape.channels = static_cast<int>(values.numbers(parameter.key).size());
    if (const auto& statistics = recipe.statistics()) {
        const bool sized = recipe.method().needsOneSize && values.isWord("resize");
        shape = sized ? statistics->sample() : shape.withChannels(statistics->sample().channels);
    }
    return values.flag("gray") || values.is("features", "gabor") ? shape.withChannels(3) : shape;
}

/// Python builds the same sample from a formula, and compares some of its outputs with ours.
QString selfCheck(const Recipe& recipe, const QString& call) {
    const Shape shape = sampleShape(recipe);
    const Image sample(shape, SampleType::F32);
    for (int c = 0; c < shape.channels; ++c)
        for (int pixel = 0; pixel < shape.pixels(); ++pixel) {
            const std::int64_t x = pixel % shape.width;
            const std::int64_t y = pixel / shape.width;
            sample.plane<float>(c)[pixel] =
                static_cast<float>((37 * x + 101 * y + std::int64_t{59} * c + 7 * x * y) % 256);
        }
    std::any memo;
    const Page page{sample.scaledBy(inputMaxOf(recipe) / 255), {}, {8, 255, true}};
    const Field output = runMethod(prepare(page, recipe), recipe, memo).output;
    const std::ptrdiff_t count = std::min<std::ptrdiff_t>(24, output.shape.samples());
    Numbers expected;
    for (std::ptrdiff_t i = 0; i < count; ++i) {
        const std::ptrdiff_t index = i * (output.shape.samples() - 1) / std::max<std::ptrdiff_t>(count - 1, 1);
        const float value = output.at(static_cast<int>(index / output.shape.channels))[index % output.shape.channels];
        expected.push_back(QString::number(value, 'g', 7).toDouble());
    }
    return QString(R"(# What Normscope computed for the sample below, at evenly spaced places.
EXPECTED = %1

if __name__ == "__main__":
    rows, columns, channels = np.indices((%2, %3, %4))
    sample = (37 * columns + 101 * rows + 59 * channels + 7 * rows * columns) % 256 * (%5 / 255)
    result = %6.ravel()
    places = np.arange(len(EXPECTED)) * (result.size - 1) // max(len(EXPECTED) - 1, 1)
    np.testing.assert_allclose(result[places], EXPECTED, rtol=1e-4, atol=1e-4 * np.nanmax(np.abs(EXPECTED)))
    print("This code agrees with Normscope.")
)")
        .arg(listOf(expected), QString::number(shape.height), QString::number(shape.width),
             QString::number(shape.channels), exactText(inputMaxOf(recipe)), call);
}

/// The statement that defines TABLE.
QString tableConstant(PythonFile& file, const Recipe& recipe) {
    const Shape& shape = file.table.shape();
    if (shape.samples() <= mostInlineValues) {
        Numbers numbers(shape.samples());
        for (int i = 0; double& number : numbers)
            number = file.table.stored(0, i++);
        return QString("TABLE = np.array(%1, np.float64).reshape(%2, %3, %4)\n")
            .arg(listOf(numbers))
            .arg(shape.channels)
            .arg(shape.height)
            .arg(shape.width);
    }
    const bool isStatistics = file.table == recipe.statistics()->table();
    file.tableName =
        "statistics-" + (isStatistics ? recipe.statistics()->hash() : Statistics(file.table, 0, {}).hash()) + ".npy";
    return QString("TABLE = np.load(Path(__file__).with_name(\"%1\"))\n").arg(file.tableName);
}

} // namespace

PythonFile pythonFileOf(const Recipe& recipe, Target target) {
    const Method& method = recipe.method();
    const Values& values = recipe.values();
    const bool numpy = target == Target::NumPy;
    if (!method.python)
        throw Error(QString("the step “%1” has no faithful form in %2").arg(method.name, numpy ? "NumPy" : "PyTorch"));
    if (recipe.needsFit())
        throw Error(method.name + " needs fitted statistics; make the recipe from a set of images");
    const PythonTemplates& parts = pythonTemplatesOf(target);
    const PythonCode code = method.python(values, recipe.statistics() ? recipe.statistics()->table() : Image(), target);

    QStringList steps;
    QStringList functions;
    QString members;
    const QString scale = inputScaleOf({.bits = 16}, recipe);
    if (scale != "native") {
        steps << QString("x = x * (%1 / %2input_max)").arg(scale == "unit" ? "1" : "255", numpy ? "" : "self.");
        members += "        self.input_max = input_max\n";
    }
    if (values.flag("gray") || values.is("features", "gabor"))
        steps << parts.gray;
    if (!values.isWord("resize")) {
        steps << "x = resize(x)";
        functions << parts.resize;
    }
    if (values.is("features", "gabor")) {
        steps << "x = gabor(x)";
        functions << parts.gabor;
    }
    steps << QString("x = %1(x%2)").arg(method.name, code.table.isNull() ? "" : QString(", ") + parts.table);
    functions << code.function;
    if (functions.join("").contains(QRegularExpression(R"([ (]pad\()")))
        functions.prepend(parts.pad);

    PythonFile file{.table = code.table};
    QString constants = constantsFor(recipe, functions.join(""));
    if (!code.table.isNull()) {
        constants += tableConstant(file, recipe);
        members += "        self.register_buffer(\"table\", torch.from_numpy(TABLE))\n";
    }
    functions << QString(parts.entry)
                     .replace("@signature@",
                              scale == "native" ? "" : ", input_max: float = " + exactText(inputMaxOf(recipe)))
                     .replace("@members@", members)
                     .replace("@steps@", parts.indent + steps.join(QString('\n') + parts.indent) + '\n');
    file.text = QString("\"\"\"%1, from Normscope. Run this file to check it.\"\"\"\n\n").arg(method.summary) +
                (file.tableName.isEmpty() ? "" : "from pathlib import Path\n\n") + parts.header +
                (constants.isEmpty() ? "" : '\n' + constants) + "\n\n" + functions.join("\n\n") + "\n\n" +
                selfCheck(recipe, parts.sample);
    return file;
}

void savePython(const PythonFile& file, const QString& path) {
    if (!file.tableName.isEmpty())
        writeWhole(QFileInfo(path).dir().filePath(file.tableName),
                   [&](QFileDevice& out) { writeNpyTable(out, file.table); });
    writeWhole(path, file.text.toUtf8());
}

} // namespace normscope
