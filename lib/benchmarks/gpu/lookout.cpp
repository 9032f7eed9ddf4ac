#include "benchmarks/gpu/lookout.hpp"

#include <algorithm>

#include "benchmarks/gpu/session.hpp"
#include "benchmarks/sampling/held_up_threads.hpp"
#include "hardware/gpu_design.hpp"
#include "support/statistics.hpp"
#include "support/text.hpp"

namespace clpeak::gpu {
namespace {

// Switching to another process and back takes longer than this, even if that one does little.
constexpr Seconds shortest_turn = 110us;
// Stands in for the device's own, which cannot be seen while it is shared.
constexpr Seconds usual_round_trip = 25us;
// Far above what such a driver takes for a launch, also through Windows's scheduler.
constexpr Seconds slowest_driver_with_turns = 600us;
// Longer than a turn on any driver that gives turns.
constexpr Seconds several_turns = 8ms;
constexpr Seconds pause_that_ends_a_turn = 300us;
// After one that met other work. More than a shape and its samples take.
constexpr int suspected_batches = 12;

bool is_prompt(Seconds round_trip) {
  return round_trip < usual_round_trip + shortest_turn;
}

class WatchedWorkload final : public WorkloadWrapper {
 public:
  WatchedWorkload(Lookout& lookout, std::unique_ptr<Workload> workload)
      : WorkloadWrapper(std::move(workload)), lookout_(lookout) {}

  Timing run(uint64_t units) override { return lookout_.watched_run(inner(), units); }

 private:
  Lookout& lookout_;
};

}  // namespace

// In the pause before it, the device is left to others.
Seconds Lookout::time_an_empty_launch(Seconds pause) {
  session_.device().idle_for(pause);
  const Kernel& kernel = session_.kernel(empty_kernel);
  if (!unused_output_) {
    unused_output_ = session_.device().allocate(KiB);
  }
  Buffer* const output = unused_output_.get();
  return session_.device().time_on_host({Launch{&kernel, 1, {output, output}, {0, 0}}}, {});
}

// The median of several.
Seconds Lookout::round_trip_after(Seconds pause) {
  std::vector<double> round_trips(7);
  for (double& round_trip : round_trips) {
    session_.monitor().checkpoint();
    round_trip = time_an_empty_launch(pause).count();
  }
  return Seconds(median(round_trips));
}

// Whether a long launch does less in a second than a short one. It also tries the timer.
bool Lookout::is_cut_into_turns(Workload& arithmetic, Seconds round_trip) {
  const auto rate_of = [](uint64_t units, const Timing& timing) {
    const bool can_be_read = timing.device > 100us && timing.device < timing.host;
    return can_be_read ? static_cast<double>(units) / timing.device->count() : 0;
  };
  // One launch may find the device free, or wait for many turns, so none is judged alone.
  const auto shorter_with_another = [&](uint64_t units, const Timing& timing) {
    const Timing again = arithmetic.run(units);
    note_timer(again);
    return again.host < timing.host ? again : timing;
  };
  Timing timing = shorter_with_another(1, arithmetic.run(1));
  const Seconds wait = std::max(timing.host - timing.device.value_or(0s), round_trip);
  // It triples while the next launch would still be a short one, also on a very slow device.
  const auto can_triple = [&, starts_short = timing.host < longest_batch / 3](uint64_t units) {
    return timing.host < several_turns + 3 * wait && 3 * (timing.host - wait) < longest_batch &&
           3 * units <= arithmetic.max_units() && starts_short;
  };
  uint64_t units = 1;
  double best_rate = 0;
  while (can_triple(units)) {
    session_.monitor().checkpoint();
    best_rate = std::max(best_rate, rate_of(units, timing));
    timing = arithmetic.run(units *= 3);
    note_timer(timing);
    if (!can_triple(units)) {
      timing = shorter_with_another(units, timing);
    }
  }
  return rate_of(units, timing) < 0.95 * best_rate;
}

// Some drivers are slow to launch with nobody else there. Turns show in other ways too: they cut a
// long launch, where the driver can preempt it, and a pause before a launch shortens its wait.
bool Lookout::is_slowed_by_turns(Seconds round_trip, bool is_cut) {
  const bool is_beyond_the_driver = design_of(session_.info()).runs_one_process_at_a_time &&
                                    round_trip > slowest_driver_with_turns;
  return is_cut || is_beyond_the_driver ||
         round_trip_after(std::min(round_trip / 2, longest_batch)) < 0.7 * round_trip;
}

void Lookout::calibrate(Workload& arithmetic) {
  if (session_.info().type == DeviceType::cpu) {
    return;
  }
  Seconds round_trip = round_trip_after(0s);
  if (!is_prompt(round_trip)) {
    const bool is_cut = is_cut_into_turns(arithmetic, round_trip);
    round_trip = round_trip_after(0s);  // the first was of a cold device
    last_batch_was_shared_ = !is_prompt(round_trip) && is_slowed_by_turns(round_trip, is_cut);
  }
  batches_to_suspect_ = last_batch_was_shared_ ? suspected_batches : 0;
  own_round_trip_ = last_batch_was_shared_ ? usual_round_trip : round_trip;
  would_see_others_ =
      is_prompt(round_trip) && design_of(session_.info()).runs_one_process_at_a_time;
  session_.monitor().log(LogLevel::info,
                         formatted("an empty launch takes {:.0f} us{}", round_trip / 1us,
                                   last_batch_was_shared_ ? ", as other work takes turns" : ""));
}

std::unique_ptr<Workload> Lookout::watch(std::unique_ptr<Workload> workload) {
  return std::make_unique<WatchedWorkload>(*this, std::move(workload));
}

bool Lookout::is_a_wait(Seconds round_trip) const {
  return own_round_trip_ &&
         round_trip > *own_round_trip_ + std::max(shortest_turn, *own_round_trip_);
}

void Lookout::note_timer(const Timing& timing) {
  timer_is_sound_ = timer_is_sound_ || (timing.host > 300us && timing.device > 0.7 * timing.host &&
                                        timing.device < timing.host);
}

// One slow launch may be a hiccup of the host's. But beside other work, a batch can also start at
// once by luck and be cut or slowed all the same, so for a while any sign counts. Launches that
// follow each other closely can stay within our own turn, and a pause ends that.
bool Lookout::finds_other_work(bool may_have_waited) {
  const auto waits_after = [this](Seconds pause) { return is_a_wait(time_an_empty_launch(pause)); };
  if (batches_to_suspect_ > 0) {
    return waits_after(0s) || waits_after(pause_that_ends_a_turn);
  }
  return may_have_waited && waits_after(0s) && waits_after(0s);
}

Timing Lookout::watched_run(Workload& workload, uint64_t units) {
  if (session_.info().type == DeviceType::cpu) {
    const Threads threads = is_in_the_host           ? Threads::may_be_others
                            : workload.is_parallel() ? Threads::all_ours
                                                     : Threads::all_ours_one_at_a_time;
    return with_threads_watched([&] { return workload.run(units); }, threads);
  }
  const Seconds kept_before = session_.device().time_kept_from_cpu();
  Timing timing = workload.run(units);
  // The host's clock goes on while this thread is kept from its CPU; the device's is not affected.
  if (!timing.device) {
    timing.interrupted =
        std::clamp<Seconds>(session_.device().time_kept_from_cpu() - kept_before, 0s, timing.host);
  }
  if (!own_round_trip_) {
    return timing;
  }
  timing.is_watched = would_see_others_;
  const Seconds outside_the_timer = timing.host - timing.device.value_or(0s);
  timing.is_shared = finds_other_work(!timing.device || is_a_wait(outside_the_timer));
  last_batch_was_shared_ = timing.is_shared;
  batches_to_suspect_ = timing.is_shared ? suspected_batches : std::max(batches_to_suspect_ - 1, 0);
  if (!timing.is_shared) {
    note_timer(timing);
  } else if (timer_is_sound_ && timing.device > 0s) {
    timing.kept_waiting = std::max<Seconds>(outside_the_timer - *own_round_trip_, 0s);
    timing.host -= timing.kept_waiting;
  } else {
    timing.device.reset();
  }
  return timing;
}

}  // namespace clpeak::gpu
