// Windows is built for x86-64 alone, so there is no arm_features.
#include "cpu/system_features.hpp"

namespace clpeak::cpu {

uint64_t state_saved_on_demand() {
  return 0;
}

// Windows gives a thread AMX's registers when it first uses them.
void enable(Isa /*isa*/) {}

}  // namespace clpeak::cpu
