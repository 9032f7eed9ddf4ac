#pragma once

#include <string>
#include <vector>

#include "report/fleet/outliers.hpp"

namespace clpeak {

// As docs/fleets.md describes it.
std::string fleet_json(const Fleet& fleet, const std::vector<Outlier>& outliers);

}  // namespace clpeak
