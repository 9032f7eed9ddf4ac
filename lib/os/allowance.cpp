#include "os/allowance.hpp"

#include <algorithm>

namespace clpeak::os {

size_t usable_cpu_count() {
  const auto allowed = static_cast<double>(allowed_cpus().size());
  return static_cast<size_t>(std::max(1.0, std::min(allowed, cpu_quota().value_or(allowed))));
}

}  // namespace clpeak::os
