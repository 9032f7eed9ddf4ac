// macOS says how many CPUs there are of each kind, and nothing of any one.
#pragma once

#include <functional>

#include "os/processors.hpp"

namespace clpeak::os {

// Zero for a name that the system lacks.
using SysctlReader = std::function<uint64_t(const std::string& name)>;

// At least one, numbered from the fastest kind.
std::vector<Processor> processors_in_sysctl(const SysctlReader& read);

}  // namespace clpeak::os
