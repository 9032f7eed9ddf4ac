// Parameters worked out from a device's rates and limits, never from its name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tuning/legality.hpp"

namespace clpeak::tuning {

std::optional<std::string> why_unsupported(const clpeak_device& device, const Precision& precision);

// Throws a CallError for the native CPU, which has no work-groups.
Purpose purpose_for(const clpeak_device& device, const Kernel& kernel, const Precision& precision);

// The same, but also throws unless the device's limits are known and it has the precision.
Purpose purpose_of_candidates(const clpeak_device& device, const Kernel& kernel,
                              const Precision& precision);

// The two that may suit the device, the likelier first.
std::array<Style, 2> styles_of(const clpeak_device& device);

// The suggestion, and then others, which a search would not reach from it
// in a few steps. Each is legal, unless no set is. `purpose` must have limits.
std::vector<Parameters> suggestions(const clpeak_profile& profile, const Purpose& purpose);

}  // namespace clpeak::tuning
