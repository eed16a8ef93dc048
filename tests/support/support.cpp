#include "tests/support/support.h"

#include "core/engine/prepare.h"
#include "core/image/error.h"
#include "core/image/mat.h"
#include "core/io/files.h"
#include "core/io/npy_header.h"
#include "core/kernels/samples.h"
#include "core/methods/presets.h"
#include "tests/support/pictures.h"

#include <QDirIterator>
#include <QProcess>

#include <cmath>

namespace normscope::testing {

Image noise(Shape shape, SampleType type, int seed, double low, double high) {
    Image image(shape, type);
    cv::RNG random(seed);
    for (cv::Mat& plane : matsOf(image))
        random.fill(plane, cv::RNG::UNIFORM, low, high);
    return image;
}

Image imageOf(Shape shape, const std::vector<float>& values) {
    Image image(shape, SampleType::F32);
    for (std::ptrdiff_t i = 0; i < shape.samples(); ++i)
        image.plane<float>()[i] = values[i % values.size()];
    return image;
}

namespace {

NumberType numberTypeOf(const Image& image) {
    return {image.type() == SampleType::F32 ? 'f' : 'u', static_cast<int>(sizeOf(image.type()))};
}

} // namespace

Page pageOf(const Image& image) {
    return {image, {}, numberTypeOf(image).encoding()};
}

Recipe recipeOf(const QString& text) {
    const QStringList words = text.split(' ', Qt::SkipEmptyParts);
    const Recipe base =
        std::ranges::count(presets(), words[0], &Preset::name) > 0 ? presetNamed(words[0]) : Recipe(words[0]);
    Values changes;
    for (const QString& word : words.sliced(1))
        changes[word.section('=', 0, 0)] = base.parameter(word.section('=', 0, 0)).parse(word.section('=', 1));
    return base.with(changes);
}

Recipe fittedOn(const Recipe& recipe, const std::vector<Image>& set) {
    if (!recipe.needsFit())
        return recipe;
    std::vector<Image> prepared(set.size());
    std::ranges::transform(set, prepared.begin(),
                           [&](const Image& each) { return prepare(pageOf(each), recipe).image; });
    const auto fitter = recipe.method().fitter(recipe.values(), prepared[0].shape());
    fitter->add(std::span(prepared).first(set.size() / 2)); // In two lots, as a long set comes.
    fitter->add(std::span(prepared).subspan(set.size() / 2));
    return recipe.withStatistics(
        std::make_shared<Statistics>(fitter->finish(), static_cast<int>(set.size()), prepared[0].shape()));
}

Image compute(const Recipe& recipe, const Image& image) {
    std::any memo;
    return evaluate(runMethod(prepare(pageOf(image), recipe), fittedOn(recipe, {image}), memo).output);
}

QString disagreement(const Array& actual, const Array& expected, double absolute, double relative) {
    if (actual.shape != expected.shape)
        return QString("the shape is %1 × %2").arg(actual.shape.sizeText()).arg(actual.shape.channels);
    for (std::size_t i = 0; i < actual.values.size(); ++i) {
        const double a = actual.values[i];
        const double b = expected.values[i];
        if (std::isfinite(b) ? !(std::abs(a - b) <= absolute + relative * std::abs(b)) : std::isfinite(a))
            return QString("sample %1 of %2 × %3 is %4, not %5")
                .arg(i)
                .arg(actual.shape.sizeText())
                .arg(actual.shape.channels)
                .arg(roundedText(a, 9), roundedText(b, 9));
    }
    return {};
}

QString mention(const QString& text, const QString& part) {
    return text.contains(part) ? part : text;
}

QString refusal(const std::function<void()>& work) {
    try {
        work();
        return "(nothing was thrown)";
    } catch (const Error& failure) {
        return messageOf(failure);
    }
}

QByteArray bytesOf(const QString& path) {
    return openForReading(path)->readAll();
}

Image imageIn(const QString& path, int page) {
    return openReader({path})->read(page).image;
}

QStringList Folder::files(const QString& below) const {
    const QDir root(filePath(below));
    QStringList names;
    for (QDirIterator each(root.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); each.hasNext();)
        names << root.relativeFilePath(each.next());
    names.sort();
    return names;
}

QString Folder::write(const QString& name, const QByteArray& bytes) const {
    writeWhole(filePath(name), bytes);
    return filePath(name);
}

QString Folder::save(const QString& name, const std::vector<Image>& pages) const {
    if (!name.endsWith(".npy"))
        return write(name, encoded(QFileInfo(name).suffix(), pages));
    const auto [width, height, channels] = pages[0].shape();
    std::vector<std::int64_t> shape{channels, height, width};
    if (pages.size() > 1)
        shape.insert(shape.begin(), std::ssize(pages));
    QByteArray bytes = npyHeaderBytes(numberTypeOf(pages[0]), shape);
    for (const Image& page : pages)
        bytes.append(page.plane<char>(), static_cast<qsizetype>(page.bytes()));
    return write(name, bytes);
}

Outcome Folder::shell(const QString& script) const {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PATH", QFileInfo(NORMSCOPE_PROGRAM).path() + ':' + QFileInfo(NORMSCOPE_PYTHON).path() + ':' +
                                   environment.value("PATH"));
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(path());
    process.start("sh", {"-ec", script}, QIODevice::ReadOnly);
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
            process.readAllStandardError()};
}

} // namespace normscope::testing
