#include "cpu/clock.hpp"

#include <algorithm>

#include "core/units.hpp"
#include "cpu/probes.hpp"

namespace clpeak::cpu {

double measure_clock_hz() {
#if defined(__x86_64__) || defined(__aarch64__)
  const auto time_of = [](uint64_t trips) {
    const auto start = HostClock::now();
    count_cycles(trips);
    return Seconds(HostClock::now() - start);
  };
  // An interrupt can only lengthen a time. The short run is what reading the timer costs.
  constexpr uint64_t few = 8;
  constexpr uint64_t more = 1024;
  const Seconds of_few = std::min({time_of(few), time_of(few), time_of(few)});
  const Seconds of_more = std::min(time_of(few + more), time_of(few + more)) - of_few;
  return of_more > 0s ? more * probe_steps_per_trip / of_more.count() : 0;
#else
  return 0;
#endif
}

}  // namespace clpeak::cpu
