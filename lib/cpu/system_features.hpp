// What only the system knows of the processor. Each has these, and `enable`, in its own folder.
#pragma once

#include "cpu/features.hpp"

namespace clpeak::cpu {

// On AArch64.
Features arm_features();

// On x86: the bits that XCR0 gets only when a thread first uses their registers.
uint64_t state_saved_on_demand();

}  // namespace clpeak::cpu
