#include "tuning/suggestion.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "records/data_type.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "tuning/neighbours.hpp"

namespace clpeak::tuning {
namespace {

Hardware hardware_of(const clpeak_device& device, const Precision& precision) {
  return {.bytes = precision.bytes,
          .is_complex = precision.is_complex,
          .compute_units = std::clamp(device.compute_units, 1U, 1U << 16),
          .subgroup = std::bit_floor(std::clamp(device.subgroup_size, 32U, 128U)),
          .vector_bytes = std::bit_floor(std::clamp(device.vector_bytes, 4U, 64U))};
}

}  // namespace

Purpose purpose_for(const clpeak_device& device, const Kernel& kernel, const Precision& precision) {
  if (std::string_view(device.backend) == "cpu") {
    refuse_argument("CLBlast does not run on the native CPU; choose an OpenCL device");
  }
  if (device.max_work_group_size == 0) {
    return {kernel, precision};
  }
  return {kernel, precision, Resources{device.max_work_group_size, device.local_memory_bytes}};
}

std::optional<std::string> why_unsupported(const clpeak_device& device,
                                           const Precision& precision) {
  const uint64_t usable = device.compute_types & ~device.assembly_only_types;
  if (device.compute_types == 0 || (usable & CLPEAK_TYPE_BIT(precision.type)) != 0) {
    return std::nullopt;
  }
  const char* name = name_of(static_cast<DataType>(precision.type));
  return formatted("the device has no {} (cl_khr_{})", name, name);
}

Purpose purpose_of_candidates(const clpeak_device& device, const Kernel& kernel,
                              const Precision& precision) {
  Purpose purpose = purpose_for(device, kernel, precision);
  if (!purpose.limits) {
    refuse_argument("this needs the device's limits, and its max_work_group_size is 0");
  }
  if (const auto reason = why_unsupported(device, precision)) {
    throw CallError(CLPEAK_ERROR_UNSUPPORTED, *reason);
  }
  return purpose;
}

std::array<Style, 2> styles_of(const clpeak_device& device) {
  const bool is_cpu = device.type == CLPEAK_DEVICE_CPU;
  std::array styles{Style::vectorised, is_cpu ? Style::looped : Style::scratchpad};
  if (is_cpu ? device.subgroup_size <= 1 : device.local_memory_is_dedicated != 0) {
    std::ranges::reverse(styles);
  }
  return styles;
}

std::vector<Parameters> suggestions(const clpeak_profile& profile, const Purpose& purpose) {
  const Kernel& kernel = purpose.kernel;
  if (kernel.modelled != nullptr) {
    return kernel.modelled(profile, purpose);
  }
  const Designs designs = kernel.designs(hardware_of(*profile.device, purpose.precision));
  std::vector<Parameters> sets;
  for (const Style style : styles_of(*profile.device)) {
    sets.push_back(shrink_to_fit(purpose, set_of(kernel.parameters, designs.in(style))));
  }
  return sets;
}

}  // namespace clpeak::tuning
