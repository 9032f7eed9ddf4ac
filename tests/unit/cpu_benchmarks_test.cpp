// The native CPU's benchmarks, with spies and faults in place of their kernels.
#include <future>
#include <mutex>
#include <set>

#include "benchmarks/cpu/bench.hpp"
#include "cpu/team.hpp"
#include "os/allowance.hpp"
#include "support/checks.hpp"
#include "support/recording_monitor.hpp"

namespace clpeak::test {
namespace {

using Cpus = std::vector<uint32_t>;

std::mutex spy_mutex;
std::set<Cpus> masks_seen;

void note_affinity() {
  const std::lock_guard lock(spy_mutex);
  masks_seen.insert(os::allowed_cpus());
}

const cpu::ArithmeticEntry& honest() {
  return cpu::portable_kernels.arithmetic[0];
}

std::vector<Result> run_with(decltype(cpu::ArithmeticEntry::run) kernel) {
  cpu::ArithmeticEntry entry = honest();
  entry.run = kernel;
  cpu::KernelTable table = cpu::portable_kernels;
  table.arithmetic = &entry;
  table.arithmetic_count = 1;
  return run_test(cpu_target({&table}), std::string("compute.") + entry.type).results;
}

}  // namespace

TEST_CASE("each member of a team is pinned to its CPU, and the caller to none") {
  const Cpus allowed = os::allowed_cpus();
  std::vector<Cpus> masks(allowed.size());
  cpu::Team team(allowed);
  team.run(static_cast<uint32_t>(allowed.size()),
           [&](uint32_t member) { masks[member] = os::allowed_cpus(); });
  for (size_t member = 0; member < allowed.size(); ++member) {
    CHECK(masks[member] == Cpus{allowed[member]});
  }
  CHECK(os::allowed_cpus() == allowed);
}

TEST_CASE("a caller that is confined to its last CPU is measured on that one alone") {
  const uint32_t last = os::allowed_cpus().back();
  masks_seen.clear();
  const auto confined = [last] {
    os::pin_this_thread(last);
    return run_with([](void* values, double a, double b, uint64_t trips) {
      note_affinity();
      honest().run(values, a, b, trips);
    });
  };
  CHECK(std::async(std::launch::async, confined).get().at(1).id.threads == 1);
  CHECK(masks_seen == std::set{Cpus{last}});
}

TEST_CASE("a CPU kernel that skips a trip gives wrong_answer") {
  const std::vector<Result> results =
      run_with([](void* values, double a, double b, uint64_t trips) {
        honest().run(values, a, b, trips == 2 ? 1 : trips);
      });
  CHECK(results.at(0).cause == Cause::wrong_answer);
  CHECK(results.at(1).cause == Cause::wrong_answer);
}

TEST_CASE("every thread touches its memory first, and a copy that moves nothing is caught") {
  static uint64_t words_touched = 0;
  const std::array<cpu::StreamEntry, 2> streams{
      {{"write", "spy",
        [](uint32_t*, const uint32_t*, const uint32_t*, size_t words, uint32_t) {
          note_affinity();
          const std::lock_guard lock(spy_mutex);
          words_touched += words;
          return 0U;
        }},
       {"copy", "idle",
        [](uint32_t*, const uint32_t*, const uint32_t*, size_t, uint32_t) { return 0U; }}}};
  cpu::KernelTable table = cpu::portable_kernels;
  table.streams = streams.data();
  table.stream_count = streams.size();
  masks_seen.clear();
  const Target target = cpu_target({&table});
  CHECK(run_test(target, "bandwidth.global.copy").results.at(0).cause == Cause::wrong_answer);
  CHECK(masks_seen.size() == target.info.compute_units);
  CHECK(4 * words_touched >=
        std::min(8 * target.info.last_level_cache_bytes, target.info.max_allocation_bytes / 10));
}

}  // namespace clpeak::test
