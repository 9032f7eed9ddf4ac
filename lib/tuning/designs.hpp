// Three ways that a device can run a work-group, and the parameters that suit each. They ignore the
// device's limits, to which they are shrunk afterwards.
#pragma once

#include <algorithm>
#include <optional>

#include "tuning/kernels.hpp"

namespace clpeak::tuning {

struct Hardware {
  uint32_t bytes;  // of an element
  bool is_complex;
  uint32_t compute_units;
  uint32_t subgroup;  // a power of two, or 0 if unknown
  uint32_t vector_bytes;
  // In the element's precision, where the profile has them.
  std::optional<double> flops_per_byte;
  std::optional<double> flops_per_launch;
  bool has_only_large_problems = false;

  // As a vector width.
  uint32_t elements_in(uint32_t span_bytes) const {
    return std::clamp(span_bytes / bytes, 1U, 16U);
  }
};

using Design = Parameters(const Kernel& kernel, const Hardware& hardware);

// A GPU: subgroups in lockstep, and local memory on the chip.
Design design_for_scratchpads;
// The compiler turns neighbouring work-items into the lanes of a vector; local memory is ordinary.
Design design_for_vectorised_groups;
// Work-items run one after another, so each must use vectors itself.
Design design_for_looped_groups;

}  // namespace clpeak::tuning
