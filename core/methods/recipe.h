#pragma once

#include "core/methods/method.h"

#include <mutex>

namespace normscope {

/// What a method learnt from a set.
class Statistics {
public:
    Statistics(Image table, int images, Shape sample) : table_(std::move(table)), images_(images), sample_(sample) {}

    const Image& table() const { return table_; }
    int images() const { return images_; }
    /// The prepared shape of an image that they apply to.
    const Shape& sample() const { return sample_; }
    /// Of the table; worked out on first use.
    QString hash() const;

private:
    Image table_;
    int images_;
    Shape sample_;
    mutable std::once_flag hashed_;
    mutable QString hash_;
};

/// The settings that every method has: preparation, in the order of its steps, and display.
const std::vector<Parameter>& preparationParameters();
const std::vector<Parameter>& displayParameters();

/// Everything that decides a result: a method, a value for each setting, and perhaps frozen statistics.
class Recipe {
public:
    /// With the defaults.
    explicit Recipe(const QString& method);
    Recipe() : Recipe("lrn") {}

    const Method& method() const { return *method_; }
    const Values& values() const { return values_; }
    /// Preparation, then the method's own, then display.
    std::vector<const Parameter*> parameters() const;
    /// Throws a UsageError if this method has no such setting.
    const Parameter& parameter(const QString& key) const;

    /// Throws a UsageError unless the outcome is valid. Statistics are dropped if a change makes them wrong.
    Recipe with(const Values& changes) const;
    /// Another method with its defaults, keeping preparation and display.
    Recipe withMethod(const QString& name) const;
    Recipe withStatistics(std::shared_ptr<const Statistics> statistics) const;

    const std::shared_ptr<const Statistics>& statistics() const { return statistics_; }
    bool needsFit() const { return !statistics_ && method_->needsFit(values_); }

    /// The values of some parameters.
    Values valuesOf(const std::vector<Parameter>& parameters) const;
    /// Such as "LRN  alpha 1e-4  beta 0.75": the numbers, and any other setting that is not at its default.
    QString caption() const;

    bool operator==(const Recipe&) const = default;

private:
    const Method* method_;
    Values values_;
    std::shared_ptr<const Statistics> statistics_;
};

} // namespace normscope
