// The best set that is known for a device, and where it came from.
#pragma once

#include <optional>

#include "tuning/entry.hpp"
#include "tuning/legality.hpp"

namespace clpeak::tuning {

struct Answer {
  const Kernel* kernel = nullptr;  // null for one that is not CLBlast's
  const Precision* precision;
  clpeak_origin origin = CLPEAK_ORIGIN_NONE;
  Parameters parameters;
  std::string reason;  // why there are none
  std::string own_name;
  double seconds = 0;  // predicted, for a shape
  bool must_not_fall = false;

  const char* kernel_name() const { return kernel != nullptr ? kernel->name : own_name.c_str(); }
};

// Of each device's entries for the kernel and precision, the largest, and of those the newest.
std::vector<const Entry*> largest_entries(const Entries& entries, const Purpose& purpose);

// The fit set that does best across the devices: with the highest sum of its speeds, each as a
// share of that device's chosen set's. Where it was not tried, or failed, it counts 0.
std::optional<Parameters> best_across(const std::vector<const Entry*>& devices,
                                      const Purpose& purpose);

// `passed_over` is told of each of the device's own choices that cannot serve.
Answer look_up(const Entries& entries, const clpeak_profile& profile, const Kernel& kernel,
               const Precision& precision, const Warn& passed_over, const Usage& usage = {});

}  // namespace clpeak::tuning
