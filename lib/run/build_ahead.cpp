#include "run/build_ahead.hpp"

#include <algorithm>
#include <atomic>
#include <future>

#include "os/allowance.hpp"

namespace clpeak {
namespace {

constexpr size_t most_build_threads = 16;

}  // namespace

void build_on_threads(const Bench::Errands& builds, Monitor& monitor) {
  std::atomic<size_t> next{0};
  const auto build_next = [&] {
    const size_t index = next++;
    if (index < builds.size()) {
      builds[index]();
    }
    return index < builds.size();
  };
  const auto help = [&] {
    while (build_next()) {
    }
  };
  std::vector<std::future<void>> helpers;
  try {
    const size_t threads = std::min({builds.size(), os::usable_cpu_count(), most_build_threads});
    while (helpers.size() + 1 < threads) {
      // With both policies, a system that has no thread to spare leaves the work to this one.
      helpers.push_back(std::async(std::launch::async | std::launch::deferred, help));
    }
    while (build_next()) {
      monitor.checkpoint();
    }
  } catch (...) {
    next = builds.size();
    throw;
  }
}

void build_as_dealt(const Bench::Errands& builds, OrderMonitor& host) {
  while (const std::optional<uint32_t> index = host.next_build()) {
    const std::function<void()>& build = builds.at(*index);
    build();
  }
}

}  // namespace clpeak
