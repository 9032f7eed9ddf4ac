// libFuzzer's entry points. CLPEAK_FUZZ_TARGET chooses the target.
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "os/environment.hpp"
#include "targets.hpp"

namespace {

using namespace clpeak::fuzz;

struct FuzzTarget {
  const char* name;
  void (*run)(const std::string&);
};

constexpr std::array fuzz_targets{FuzzTarget{"clblast_import", fuzz_clblast_import},
                                  FuzzTarget{"database", fuzz_database},
                                  FuzzTarget{"messages", fuzz_messages},
                                  FuzzTarget{"profile_cache", fuzz_profile_cache},
                                  FuzzTarget{"report", fuzz_report},
                                  FuzzTarget{"selectors", fuzz_selectors}};

const FuzzTarget* chosen_target = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  std::string choices;
  for (const FuzzTarget& target : fuzz_targets) {
    if (clpeak::os::variable("CLPEAK_FUZZ_TARGET") == target.name) {
      chosen_target = &target;
      return 0;
    }
    choices.append(" ").append(target.name);
  }
  std::fprintf(stderr, "set CLPEAK_FUZZ_TARGET to one of:%s\n", choices.c_str());
  std::exit(2);
}

// An exception that leaves a target ends the program, and so counts as a finding.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) noexcept {
  chosen_target->run(std::string(reinterpret_cast<const char*>(data), size));
  return 0;
}
