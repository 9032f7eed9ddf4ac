// Sees other processes on a GPU. They take turns with ours, so a launch waits for the turn in hand
// to end: an empty one takes from a quarter of a millisecond to several, in place of 10 to 60 us.
// For a driver that runs on the CPU, it watches the driver's threads instead.
#pragma once

#include <memory>
#include <optional>

#include "benchmarks/sampling/workload.hpp"
#include "gpu/device.hpp"

namespace clpeak::gpu {

class DeviceSession;

class Lookout {
 public:
  explicit Lookout(DeviceSession& session) : session_(session) {}

  // Learns what a launch costs on a device of its own. `arithmetic` must have a steady rate.
  void calibrate(Workload& arithmetic);

  // The same workload, with timings that tell of other work and leave out the wait for a turn.
  std::unique_ptr<Workload> watch(std::unique_ptr<Workload> workload);

  bool sees_other_work() const { return last_batch_was_shared_; }

  Timing watched_run(Workload& workload, uint64_t units);

  bool is_in_the_host = false;  // as the order says

 private:
  Seconds time_an_empty_launch(Seconds pause);
  Seconds round_trip_after(Seconds pause);
  bool is_cut_into_turns(Workload& arithmetic, Seconds round_trip);
  bool is_slowed_by_turns(Seconds round_trip, bool is_cut);
  bool is_a_wait(Seconds round_trip) const;
  bool finds_other_work(bool may_have_waited);
  void note_timer(const Timing& timing);

  DeviceSession& session_;
  std::unique_ptr<Buffer> unused_output_;
  std::optional<Seconds> own_round_trip_;  // once calibrated
  bool would_see_others_ = false;
  bool timer_is_sound_ = false;
  bool last_batch_was_shared_ = false;
  int batches_to_suspect_ = 0;
};

}  // namespace clpeak::gpu
