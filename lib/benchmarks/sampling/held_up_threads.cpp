#include "benchmarks/sampling/held_up_threads.hpp"

#include <algorithm>
#include <cmath>

#include "benchmarks/sampling/company.hpp"
#include "os/allowance.hpp"
#include "os/load.hpp"

namespace clpeak {

Timing with_threads_watched_once(const std::function<Timing()>& batch, Threads threads) {
  const auto all_cpus = static_cast<double>(os::allowed_cpus().size());
  const double cpus =
      threads == Threads::all_ours
          ? std::clamp(std::floor(os::cpu_quota().value_or(all_cpus)), 1.0, all_cpus)
          : 1;
  auto kept_before = os::times_kept_from_cpus();
  const auto start = HostClock::now();
  const std::optional<Seconds> ran_before = os::process_cpu_time();
  Timing timing = batch();
  const std::optional<Seconds> ran = os::process_cpu_time();
  const Seconds elapsed = HostClock::now() - start;
  const auto kept = os::times_kept_from_cpus();
  if (threads == Threads::all_ours && cpus < all_cpus && ran && ran_before) {
    timing = at_the_pace_of(cpus, *ran - *ran_before, timing);
  }
  if (kept.empty() || !ran || !ran_before) {
    return timing;
  }
  // The threads wait for each other, so the one kept longest delays them all.
  Seconds longest{};
  for (const auto& [thread, time] : kept) {
    longest = std::max(longest, time - kept_before[thread]);
  }
  // Threads that hand work on overlap a little, which would hide as much waiting for others.
  if (threads == Threads::all_ours ||
      (threads == Threads::all_ours_one_at_a_time && os::load_of_others() < 0.5)) {
    longest = std::min(longest, elapsed - (*ran - *ran_before) / cpus);
  }
  timing.interrupted = std::clamp<Seconds>(longest, 0s, timing.host);
  timing.is_watched = true;
  return timing;
}

Timing at_the_pace_of(double cpus, Seconds cpu_time, Timing timing) {
  const double stretch = std::max(cpu_time / cpus / timing.host, 1.0);
  timing.host *= stretch;
  if (timing.device) {
    *timing.device *= stretch;
  }
  return timing;
}

// The scheduler sometimes wakes two of them on one CPU, and leaves another idle. With nobody else
// running that soon passes, and is no sign of other work.
Timing with_threads_watched(const std::function<Timing()>& batch, Threads threads) {
  constexpr Seconds longest_retrying = 50ms;
  constexpr Seconds shortest_worth_retrying = 4ms;  // a shorter batch is being sized
  Timing timing = with_threads_watched_once(batch, threads);
  for (Seconds spent = timing.host;
       timing.host > shortest_worth_retrying && spent < longest_retrying && is_disturbed(timing) &&
       os::load_of_others() == 0 && !os::cpu_quota();
       spent += timing.host) {
    timing = with_threads_watched_once(batch, threads);
  }
  return timing;
}

}  // namespace clpeak
