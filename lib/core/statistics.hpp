#pragma once

#include <vector>

namespace clpeak {

// Interpolates between neighbours. `values` must not be empty.
double quantile(std::vector<double> values, double fraction);
double median(const std::vector<double>& values);

// The median absolute deviation, as a share of the median.
double relative_spread(const std::vector<double>& values);

}  // namespace clpeak
