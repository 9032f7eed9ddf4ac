// Other work's toll on threads that are not ours to pin or to time: a BLAS's, or those of a driver
// that runs on the CPU.
#pragma once

#include <functional>

#include "benchmarks/sampling/workload.hpp"

namespace clpeak {

// Threads that all work for the batch, as those of a worker process do, lose nothing by taking a
// CPU from each other.
enum class Threads {
  may_be_others,
  all_ours,
  all_ours_one_at_a_time,  // so that one CPU is enough for them
};

// A driver starts a thread on every CPU whatever the quota, and a short batch ends before the quota
// stops it. This is the batch's timing on as many CPUs as the process can keep.
Timing at_the_pace_of(double cpus, Seconds cpu_time, Timing timing);

// Runs the batch, and adds to its timing how long this process's threads were held up meanwhile.
Timing with_threads_watched_once(const std::function<Timing()>& batch, Threads threads);
// The same, but it may run the batch several times.
Timing with_threads_watched(const std::function<Timing()>& batch, Threads threads);

}  // namespace clpeak
