#include "core/methods/presets.h"

#include "core/image/error.h"

namespace normscope {
namespace {

Recipe lrn(const QString& convention, double size, double alpha, double k) {
    return Recipe("lrn").with({{"convention", convention}, {"size", size}, {"alpha", alpha}, {"beta", 0.75}, {"k", k}});
}

} // namespace

const std::vector<Preset>& presets() {
    static const std::vector<Preset> all{
        {"article-lrn", "The article's LRN", Recipe("lrn")},
        {"article-lcn", "The article's LCN",
         Recipe("lcn").with({{"radius", 4.0}, {"sigma", 2.0}, {"border", QString("zero")}})},
        {"article-whiten", "The article's whitening", Recipe("whiten").with({{"gray", true}})},
        {"alexnet", "The AlexNet paper", lrn("tensorflow", 5, 1e-4, 2)},
        {"caffenet", "Caffe's CaffeNet, AlexNet and GoogLeNet", lrn("caffe", 5, 1e-4, 1)},
        {"zfnet", "ZFNet in ONNX", lrn("onnx", 5, 5e-4, 2)},
        {"cifar10-caffe", "Caffe's CIFAR-10 example", lrn("caffe", 3, 5e-5, 1).with({{"region", QString("within")}})},
        {"cifar10-tensorflow", "TensorFlow's CIFAR-10 tutorial", lrn("tensorflow", 9, 1e-3 / 9, 1)},
        {"imagenet", "The usual ImageNet statistics",
         Recipe("standardize")
             .with({{"input-scale", QString("unit")},
                    {"mean", Numbers{0.485, 0.456, 0.406}},
                    {"std", Numbers{0.229, 0.224, 0.225}}})}};
    return all;
}

const Recipe& presetNamed(const QString& name) {
    QStringList names;
    for (const Preset& preset : presets()) {
        if (preset.name == name)
            return preset.recipe;
        names << preset.name;
    }
    throw UsageError(QString("there is no preset “%1”; choose from %2").arg(name, names.join(", ")));
}

} // namespace normscope
