// Further workers that build an order's kernels into the driver's cache, where the order's own
// worker then finds them. They are for a compiler that takes turns within a process.
#pragma once

#include <deque>
#include <string>

#include "run/isolation/worker.hpp"

namespace clpeak {

// A builder that fails or cannot start costs only time.
class Builders {
 public:
  Builders(WorkerOptions options, Monitor& monitor);

  // Hands out the builds one by one until all are done, to `owner` and to as many builders as their
  // pace makes worth starting. Throws a Failure if the owner is lost.
  void deal(const message::OfferBuilds& offer, Worker& owner, const std::string& backend,
            WorkOrder order);
  // Until none is left, so that no teardown disturbs the timing.
  void await() { workers_.clear(); }

 private:
  WorkerOptions options_;
  Monitor& monitor_;
  std::deque<Worker> workers_;
};

}  // namespace clpeak
