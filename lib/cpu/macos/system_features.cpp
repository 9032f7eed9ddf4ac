#include "cpu/system_features.hpp"

#include "os/macos/sysctl.hpp"

namespace clpeak::cpu {

Features arm_features() {
  return {.vendor = "Apple",
          .name = os::sysctl_text("machdep.cpu.brand_string"),
          .isas = decode_apple_arm([](const char* name) { return os::sysctl_number(name) != 0; })};
}

uint64_t state_saved_on_demand() {
  constexpr uint64_t avx512_state = 0xe0;
  return os::sysctl_number("hw.optional.avx512f") != 0 ? avx512_state : 0;
}

void enable(Isa /*isa*/) {}

}  // namespace clpeak::cpu
