#include "core/analysis/spelling.h"

#include "core/methods/lrn.h"

#include <QRegularExpression>

namespace normscope {
namespace {

struct Framework {
    const char* name;
    const char* convention;
    const char* pattern; ///< %1 size, or TensorFlow's radius; %2 alpha; %3 beta; %4 k
};

constexpr std::array frameworks{
    Framework{"PyTorch", "pytorch", "torch.nn.LocalResponseNorm(size=%1, alpha=%2, beta=%3, k=%4)"},
    Framework{"TensorFlow", "tensorflow",
              "tf.nn.local_response_normalization(x, depth_radius=%1, bias=%4, alpha=%2, beta=%3)"},
    Framework{"Caffe", "caffe", "lrn_param { local_size: %1 alpha: %2 beta: %3 k: %4 }"},
    Framework{"ONNX", "onnx", R"(onnx.helper.make_node("LRN", ["x"], ["y"], size=%1, alpha=%2, beta=%3, bias=%4))"}};

/// ONNX would take a number without a point for an integer attribute.
QString floatText(double number) {
    const QString text = exactText(number);
    return text.contains('.') || text.contains('e') ? text : text + ".0";
}

Spelling spelling(const Framework& framework, const LrnForm& form) {
    const QString convention = framework.convention;
    const std::optional<Values> values = lrnValuesOf(form, convention);
    const auto none = [&](const QString& reason) { return Spelling{framework.name, reason, false}; };
    if (form.within && convention != "caffe")
        return none("Its layer only sums across channels.");
    if (!values && form.size % 2 == 0)
        return none(convention == "caffe" || convention == "tensorflow"
                        ? "It has no even sizes."
                        : "It places an even window on the other side.");
    if (!values)
        return none(form.before == form.size / 2 ? "It always uses k = 1 within a channel."
                                                 : "Its window is always centred.");
    QString text = QString(framework.pattern)
                       .arg(QString::number(convention == "tensorflow" ? form.size / 2 : form.size),
                            floatText(values->number("alpha")), floatText(form.beta), floatText(form.k));
    if (form.within)
        text.replace("k: 1.0", "norm_region: WITHIN_CHANNEL");
    return {framework.name, text, true};
}

QString quoted(QString word) {
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_./:,=+@%-]+\z)");
    return word.contains(plain) ? word : '\'' + word.replace('\'', R"('\'')") + '\'';
}

} // namespace

std::vector<Spelling> spellingsOf(const LrnForm& form) {
    std::vector<Spelling> all(frameworks.size());
    std::ranges::transform(frameworks, all.begin(), [&](const Framework& each) { return spelling(each, form); });
    return all;
}

std::optional<Recipe> withResultKept(const Recipe& before, const Recipe& after) {
    if (before.method().name != "lrn" || after.method().name != "lrn")
        return std::nullopt;
    const QString convention = after.values().word("convention");
    Values switched = before.values();
    switched["convention"] = convention;
    const std::optional<Values> same = lrnValuesOf(lrnFormOf(before.values()), convention);
    if (switched != after.values() || !same || lrnFormOf(before.values()).a == lrnFormOf(switched).a)
        return std::nullopt;
    return after.with(*same);
}

QString flagsOf(const Recipe& recipe) {
    QStringList words{"--method", recipe.method().name};
    for (const Parameter* parameter : recipe.parameters()) {
        const Value& value = recipe.values().at(parameter->key);
        const QString text = quoted(parameter->text(value));
        if (value != parameter->initial)
            words << "--" + parameter->key +
                         (parameter->kind == Kind::Flag ? "" : (text.startsWith('-') ? '=' : ' ') + text);
    }
    return words.join(' ');
}

QString commandOf(const Recipe& recipe, std::span<const Input> inputs, const QString& output) {
    const auto pathWord = [](const QString& path) { return quoted(path.startsWith('-') ? "./" + path : path); };
    QStringList words{"normscope", "apply"};
    for (const Input& input : inputs)
        words << pathWord(input.path);
    words << "-o" << pathWord(output) << flagsOf(recipe);
    if (const auto laidOut = std::ranges::find_if_not(inputs, &QString::isEmpty, &Input::layout);
        laidOut != inputs.end())
        words << "--layout" << laidOut->layout;
    return words.join(' ');
}

} // namespace normscope
