#pragma once

#include "core/methods/recipe.h"

#include <opencv2/core.hpp>

namespace normscope::bench {

struct Timing {
    double ours;
    QString peer;
    double theirs;
};

/// Throws an Error if the two results disagree.
struct Case {
    QString name;
    std::function<Timing()> run;
};
using Cases = std::vector<Case>;

void addLrnCases(Cases& cases);
void addLcnCases(Cases& cases);
void addSetCases(Cases& cases);
void addDragCases(Cases& cases);
void addBatchCases(Cases& cases);

struct NamedShape {
    QString name;
    Shape shape;
};
/// 1080p and 24 megapixels, RGB.
std::vector<NamedShape> photoShapes();

/// Our sample photographs, enlarged, with sensor-like noise; channels past the third repeat them.
Image photograph(Shape shape, SampleType type, int which = 0);

using Work = std::function<void()>;

/// The best of several runs, in milliseconds, after one that warms the buffers.
double bestTime(const Work& work);

/// The best times of two that take turns, so that both meet the same moods of a shared machine.
Timing race(const Work& ours, const QString& peer, const Work& theirs);

/// A recipe from planar input to planar floats. Buffers are reused, but no stage is.
Work ourWork(const Image& input, const Recipe& recipe, Image& out);

void requireAgreement(const Image& ours, const Image& theirs, double tolerance);

/// LCN with the defaults as an expert would write it with OpenCV calls: two blurs, reused buffers, every core busy.
class OpenCvLcn {
public:
    void operator()(const Image& input, int radius, Image& out);

private:
    cv::Mat mean_;
    cv::Mat squares_;
    cv::Mat local_;
    cv::Mat deviation_;
};

/// Calls `work` on all cores, for bands of rows small enough to stay in the cache.
void inBands(const Shape& shape, const std::function<void(cv::Range rows)>& work);

} // namespace normscope::bench
