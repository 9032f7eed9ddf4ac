// Asks this very processor and system.
#include "cpu/features.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include "cpu/system_features.hpp"
#include "os/host.hpp"

namespace clpeak::cpu {
namespace {

#if defined(__x86_64__)

Features ask_the_processor() {
  const Cpuid cpuid = [](uint32_t leaf, uint32_t subleaf) {
    std::array<uint32_t, 4> words{};
    __cpuid_count(leaf, subleaf, words[0], words[1], words[2], words[3]);
    return words;
  };
  uint32_t low = 0;
  uint32_t high = 0;
  if ((cpuid(1, 0)[2] & bit_OSXSAVE) != 0) {
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  }
  return decode_x86(cpuid, uint64_t{high} << 32 | low | state_saved_on_demand());
}

#elif defined(__aarch64__)

Features ask_the_processor() {
  return arm_features();
}

#else

Features ask_the_processor() {
  Features features;
  features.isas.add(Isa::portable);
  return features;
}

#endif

}  // namespace

Features detect_features() {
  Features features = ask_the_processor();
  if (features.name.empty()) {
    features.name = os::machine_name() + " CPU";
  }
  return features;
}

}  // namespace clpeak::cpu
