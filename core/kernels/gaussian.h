#pragma once

#include <vector>

namespace normscope {

/// Weights at distances 0 … radius, such that the whole window sums to 1.
/// With `trimmed`, the tail that cannot change a float sum of finite data is left off.
std::vector<float> gaussianHalf(int radius, double sigma, bool trimmed);

/// One term of w(j) = Σ amplitude · cos(frequency · j), |j| ≤ radius.
struct Cosine {
    double frequency;
    double amplitude;
};

/// 3, 6, 9 or 12 terms, but at most `most`, that give every weight to a relative 1e-5. None if that takes more.
std::vector<Cosine> gaussianCosines(int radius, double sigma, int most);

} // namespace normscope
