#pragma once

#include <string>
#include <vector>

#include "report/fleet/outliers.hpp"

namespace clpeak::html {

// One file, with no script and nothing to fetch.
std::string fleet_page(const Fleet& fleet, const std::vector<Outlier>& outliers);

}  // namespace clpeak::html
