#pragma once

#include "core/io/reader.h"
#include "core/methods/recipe.h"
#include "tests/reference/formulas.h"

#include <QTemporaryDir>
#include <QTest>

#define VERIFY_CLOSE(...) QCOMPARE(normscope::testing::disagreement(__VA_ARGS__), QString())
#define VERIFY_MENTIONS(text, part) QCOMPARE(normscope::testing::mention(text, part), QString(part))
#define VERIFY_REFUSED(statement, part) VERIFY_MENTIONS(normscope::testing::refusal([&] { statement; }), part)

namespace normscope::testing {

using reference::Array;

/// Seeded values from `low` to `high`.
Image noise(Shape shape, SampleType type = SampleType::U8, int seed = 1, double low = 0, double high = 256);
/// Floats, by channel, row and column.
Image imageOf(Shape shape, const std::vector<float>& values);
Page pageOf(const Image& image);

/// From a method or a preset and its settings, such as "lcn radius=2 gray=true".
Recipe recipeOf(const QString& text);
Recipe fittedOn(const Recipe& recipe, const std::vector<Image>& set);
/// A recipe that needs a fit is fitted on the image itself.
Image compute(const Recipe& recipe, const Image& image);

/// The first value that is off by more than both tolerances together, in words; empty if there is none.
QString disagreement(const Array& actual, const Array& expected, double absolute = 0, double relative = 0);
/// `part` if the text holds it, and otherwise the text.
QString mention(const QString& text, const QString& part);
/// The message of the Error that `work` throws.
QString refusal(const std::function<void()>& work);

struct Outcome {
    int status;
    QString out;
    QString errors;
};

QByteArray bytesOf(const QString& path);
Image imageIn(const QString& path, int page = 0);

/// A temporary folder. What makes a file in it returns the file's path.
class Folder : public QTemporaryDir {
public:
    QString operator/(const QString& name) const { return filePath(name); }
    /// Every file below a subfolder, hidden ones too, in order.
    QStringList files(const QString& below = {}) const;

    QString write(const QString& name, const QByteArray& bytes) const;
    /// In the format of the name's extension; an `.npy` has the axes CHW, or NCHW for several pages.
    QString save(const QString& name, const std::vector<Image>& pages) const;
    QString save(const QString& name, const Image& image) const { return save(name, std::vector{image}); }

    /// A POSIX shell script, run here, in which `normscope` is the program under test.
    Outcome shell(const QString& script) const;
};

} // namespace normscope::testing
