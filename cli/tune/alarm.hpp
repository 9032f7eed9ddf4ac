// Holds the run to its budget, by cancelling the library's waits as Ctrl-C does.
#pragma once

#include <algorithm>
#include <clpeak/clpeak.hpp>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace clpeak::tune {

// Cancels what the context is doing after `time`, unless it is destroyed before.
class Alarm {
 public:
  Alarm(const Context& context, Seconds time)
      : waiter_([&context, time](const std::stop_token& destroyed) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any().wait_for(lock, destroyed, time, [] { return false; });
          if (!destroyed.stop_requested()) {
            context.cancel();
          }
        }) {}

 private:
  std::jthread waiter_;
};

// Ending the children takes a moment too.
inline Seconds usable_part_of(double budget_seconds) {
  return Seconds(budget_seconds - std::min(0.5, budget_seconds / 10));
}

}  // namespace clpeak::tune
