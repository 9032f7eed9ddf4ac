#pragma once

#include <vector>

#include "core/row.hpp"
#include "cpu/kernel_table.hpp"

namespace clpeak {

// The native CPU, with the kernels that it can run.
Target cpu_target();

// With these kernels alone, from the narrowest to the widest.
Target cpu_target(std::vector<const cpu::KernelTable*> tables);

}  // namespace clpeak
