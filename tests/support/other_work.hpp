// Competition for the CPUs.
#pragma once

#include <atomic>
#include <fstream>
#include <future>

#include "os/allowance.hpp"
#include "os/host.hpp"

namespace clpeak::test {

// Other work, which wants all of one CPU.
class Spinner {
 public:
  explicit Spinner(uint32_t cpu)
      : work_(std::async(std::launch::async, [this, cpu] {
          os::pin_this_thread(cpu);
          while (!is_over_) {
          }
        })) {}
  ~Spinner() { is_over_ = true; }

 private:
  std::atomic<bool> is_over_ = false;
  std::future<void> work_;
};

inline bool waits_are_counted() {
  uint64_t counted_time = 0;
  std::ifstream("/proc/thread-self/schedstat") >> counted_time;
  return counted_time > 0 && os::system_name() == "Linux";
}

}  // namespace clpeak::test
