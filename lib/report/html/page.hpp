#pragma once

#include <string>
#include <vector>

#include "report/fleet/outliers.hpp"
#include "report/html/figures.hpp"

namespace clpeak::html {

// One file, with no script and nothing to fetch.
std::string fleet_page(const Fleet& fleet, const std::vector<Outlier>& outliers,
                       const std::vector<KernelPoint>& points = {});

}  // namespace clpeak::html
