#include "core/methods/recipe.h"

#include "core/image/error.h"
#include "core/methods/registry.h"

#include <openssl/sha.h>

namespace normscope {

QString Statistics::hash() const {
    std::call_once(hashed_, [this] {
        // A table can take a gigabyte, and Qt's SHA-256 is several times slower.
        QByteArray digest(SHA256_DIGEST_LENGTH, 0);
        SHA256(table_.plane<unsigned char>(), table_.bytes(), reinterpret_cast<unsigned char*>(digest.data()));
        hash_ = digest.toHex().left(32);
    });
    return hash_;
}

const std::vector<Parameter>& preparationParameters() {
    static const std::vector<Parameter> all{
        {.key = "input-scale",
         .kind = Kind::Word,
         .initial = QString("auto"),
         .help = "Keep stored values (native), or map 0…max to 0–1 (unit) or 0–255 (byte)",
         .words = {"auto", "native", "unit", "byte"},
         .refits = true},
        {.key = "input-max",
         .kind = Kind::Real,
         .initial = QString("auto"),
         .help = "The stored value of full scale; auto takes the file's",
         .words = {"auto"},
         .strict = true},
        {.key = "gray",
         .kind = Kind::Flag,
         .initial = false,
         .help = "Take the plain mean of the channels",
         .refits = true},
        {.key = "resize",
         .kind = Kind::Size,
         .initial = QString("off"),
         .help = "Area averaging to shrink, bilinear to enlarge",
         .words = {"off"},
         .least = 1,
         .most = static_cast<double>(maxSamples)},
        {.key = "features",
         .kind = Kind::Word,
         .initial = QString("off"),
         .help = "Turn the image into 32 rectified edge responses, as a first convolution layer would",
         .words = {"off", "gabor"},
         .refits = true}};
    return all;
}

const std::vector<Parameter>& displayParameters() {
    static const std::vector<Parameter> all{{.key = "range",
                                             .kind = Kind::Interval,
                                             .initial = QString("minmax"),
                                             .help = "The values that become black and white in pictures",
                                             .words = {"minmax", "percentile", "symmetric"},
                                             .least = -std::numeric_limits<double>::infinity()}};
    return all;
}

Recipe::Recipe(const QString& method) : method_(&methodNamed(method)) {
    for (const Parameter* each : parameters())
        values_[each->key] = each->initial;
}

std::vector<const Parameter*> Recipe::parameters() const {
    std::vector<const Parameter*> all;
    for (const auto* group : {&preparationParameters(), &method_->parameters, &displayParameters()})
        for (const Parameter& each : *group)
            all.push_back(&each);
    return all;
}

const Parameter& Recipe::parameter(const QString& key) const {
    for (const Parameter* each : parameters())
        if (each->key == key)
            return *each;
    throw UsageError(QString("“%1” is not a setting of %2").arg(key, method_->name));
}

Recipe Recipe::with(const Values& changes) const {
    Recipe changed = *this;
    for (const auto& [key, value] : changes) {
        const Parameter& declared = parameter(key);
        declared.check(value);
        if (declared.refits && values_.at(key) != value)
            changed.statistics_.reset();
        changed.values_[key] = value;
    }
    method_->check(changed.values_);
    if (!method_->needsFit(changed.values_))
        changed.statistics_.reset();
    return changed;
}

Recipe Recipe::withMethod(const QString& name) const {
    if (name == method_->name)
        return *this;
    return Recipe(name).with(valuesOf(preparationParameters())).with(valuesOf(displayParameters()));
}

Recipe Recipe::withStatistics(std::shared_ptr<const Statistics> statistics) const {
    Recipe fitted = *this;
    fitted.statistics_ = std::move(statistics);
    return fitted;
}

Values Recipe::valuesOf(const std::vector<Parameter>& parameters) const {
    Values some;
    for (const Parameter& each : parameters)
        some[each.key] = values_.at(each.key);
    return some;
}

QString Recipe::caption() const {
    QStringList parts{method_->title};
    for (const Parameter& each : method_->parameters) {
        const Value& value = values_.at(each.key);
        const auto* number = std::get_if<double>(&value);
        if (each.kind == Kind::Word && value != each.initial)
            parts << each.text(value);
        else if (value != each.initial || (number && each.key != "epsilon"))
            parts << each.key + u'\u00a0' + (number ? roundedText(*number) : each.text(value));
    }
    return parts.join("  ");
}

} // namespace normscope
