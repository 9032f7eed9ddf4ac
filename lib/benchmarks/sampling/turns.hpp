// Compares ways of doing the same work. Taking turns puts all of them through the same changes of
// clock and load.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "records/monitor.hpp"
#include "support/units.hpp"

namespace clpeak {

struct Contenders {
  uint32_t count;
  std::function<void(uint32_t contender)> prepare;  // for a turn; not timed
  std::function<void(uint32_t contender, uint64_t repeats)> run;
  uint64_t most_repeats = 0;  // 0 leaves it to the sampler
  bool warms_up = false;
  // Optional. The least possible launch, which takes `own_round_trip` on an idle device.
  std::function<void(uint32_t contender)> probe;
  Seconds own_round_trip{};
};

struct TimeInTurns {
  Seconds each{};  // repeat
  double spread = 0;
  uint32_t turns = 0;
  bool is_busy = false;
};

// Throws a CallError if the time does not grow with the repeats.
std::vector<TimeInTurns> time_in_turns(const Contenders& contenders, Seconds duration,
                                       Monitor& monitor);

}  // namespace clpeak
