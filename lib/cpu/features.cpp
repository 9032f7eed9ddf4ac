// Asks this very processor and system.
#include "cpu/features.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#endif
#if defined(__linux__)
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>
#elif defined(__APPLE__)
#include <sys/sysctl.h>
#endif

#include "core/error.hpp"
#include "os/descriptor.hpp"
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
  return decode_x86(cpuid, uint64_t{high} << 32 | low);
}

#elif defined(__aarch64__) && defined(__linux__)

Features ask_the_processor() {
  return {.isas = decode_linux_arm(getauxval(AT_HWCAP), getauxval(AT_HWCAP2))};
}

#elif defined(__aarch64__) && defined(__APPLE__)

Features ask_the_processor() {
  std::array<char, 128> name{};
  size_t name_bytes = name.size() - 1;
  sysctlbyname("machdep.cpu.brand_string", name.data(), &name_bytes, nullptr, 0);
  const auto is_set = [](const char* key) {
    int value = 0;
    size_t bytes = sizeof value;
    return sysctlbyname(key, &value, &bytes, nullptr, 0) == 0 && value != 0;
  };
  return {.vendor = "Apple", .name = name.data(), .isas = decode_apple_arm(is_set)};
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

void enable([[maybe_unused]] Isa isa) {
#if defined(__x86_64__) && defined(__linux__)
  constexpr int request_permission = 0x1023;
  constexpr int tile_data = 18;
  if (isa >= Isa::amx_int8 && isa <= Isa::amx_fp16 &&
      syscall(SYS_arch_prctl, request_permission, tile_data) != 0) {
    throw Unsupported("the system does not let this process use AMX: " + os::last_error());
  }
#endif
}

}  // namespace clpeak::cpu
