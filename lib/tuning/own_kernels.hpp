// Kernels that are not CLBlast's. The database keeps their sets, and knows no rules for them.
#pragma once

#include "tuning/look_up.hpp"

namespace clpeak::tuning {

// Both throw a CallError that names the fault.
std::string checked_own_name(std::string_view name);
Parameters parse_own_parameters(std::string_view text);

// Throws a CallError for a name that no entry has, and that looks like a slip for one of CLBlast's.
void refuse_a_slip(const std::string& name, const Entries& entries);

// From the device's entry that is nearest to `shape`. Without one it is the largest.
Answer look_up_own(const Entries& entries, const clpeak_device& device, const std::string& name,
                   const Precision& precision, const std::optional<gemm::Shape>& shape);

}  // namespace clpeak::tuning
