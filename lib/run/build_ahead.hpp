// All building ends before any timing starts: it would take cores from a CPU device, and pauses
// between rows would let a GPU's clock fall.
#pragma once

#include "benchmarks/sampling/row.hpp"

namespace clpeak {

void build_on_threads(const Bench::Errands& builds, Monitor& monitor);

// Does those that the host deals to this worker, until all are done by one worker or another.
void build_as_dealt(const Bench::Errands& builds, OrderMonitor& host);

}  // namespace clpeak
