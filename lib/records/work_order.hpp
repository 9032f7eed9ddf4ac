// What a worker is asked to do with one device, and what it says while it does it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "records/measure_options.hpp"
#include "records/monitor.hpp"
#include "records/result.hpp"

namespace clpeak {

struct WorkOrder {
  uint32_t device = 0;
  std::vector<std::string> tests;
  MeasureOptions options;
  // For a profile: few variants, sampled briefly.
  bool quick = false;
  double budget_seconds = 0;         // from when the device is open; 0 for no limit
  bool waits_for_the_clock = false;  // a quick order still gets the whole warm-up
  // For an order that goes on in a new worker.
  uint32_t first_row = 0;
  bool build_ahead = true;
  bool is_a_builders = false;   // it does the builds that it is dealt, and measures nothing
  bool is_in_the_host = false;  // not in a worker process, so the host's threads are beside it
};

class OrderMonitor : public Monitor {
 public:
  virtual void planned(const std::vector<RowId>& rows) = 0;
  // Once for each row from the order's first, in order.
  virtual void finished(const Result& result) = 0;

  // Lets the host deal the order's builds out, to this worker and to up to `most_builders` others,
  // which fill the driver's cache. Nothing depends on their coming.
  virtual void offer_builds(uint32_t /*count*/, uint32_t /*most_builders*/) {}
  // The index of the next to do; nothing once all are done.
  virtual std::optional<uint32_t> next_build() { return std::nullopt; }
  // Until they are gone.
  virtual void await_builders() {}
};

}  // namespace clpeak
