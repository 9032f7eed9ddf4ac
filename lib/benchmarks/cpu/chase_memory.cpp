#include "benchmarks/cpu/chase_memory.hpp"

#include <algorithm>
#include <cmath>

#include "benchmarks/working_set.hpp"
#include "support/text.hpp"

namespace clpeak::cpu {

uint64_t ChaseMemory::wanted_bytes() const {
  // One thread has one instance of the cache.
  DeviceInfo seen{.type = DeviceType::cpu};
  for (const LogicalCpu& cpu : session_.machine.topology.cpus) {
    seen.last_level_cache_bytes =
        std::max(seen.last_level_cache_bytes, cpu.last_level_cache_bytes());
  }
  // A ring cannot have every size, and the next is at most half as large again.
  return ring_nodes_within((wanted_working_set(seen) / MiB * 3 - 1) / 2) * MiB;
}

uint64_t ChaseMemory::bytes() {
  if (!memory_.pages) {
    memory_ = map_up_to(wanted_bytes(), MiB);
  }
  return ring_nodes_within(memory_.bytes / KiB) * KiB;
}

Ring ChaseMemory::ring(uint64_t bytes, Ring::Order order, size_t word) const {
  const uint32_t line = session_.machine.topology.line_bytes;
  return {memory_.pages->data() + word * sizeof(void*), bytes / line, line, order};
}

std::shared_ptr<LinkedRing> ChaseMemory::whole_ring(Crew crew, Ring::Order order) {
  const auto word = static_cast<size_t>(order);
  std::shared_ptr<LinkedRing>& whole = whole_rings_.at(word);
  if (!whole) {
    const uint64_t all = bytes();
    whole = std::make_shared<LinkedRing>(session_, crew, ring(all, order, word));
  }
  return whole;
}

Ring ChaseMemory::smaller_ring(uint64_t bytes) const {
  return ring(bytes, Ring::Order::scattered, whole_rings_.size());
}

double ChaseMemory::latency_at(Crew crew, uint64_t size) {
  ChaseWorkload chase(session_, crew,
                      size == bytes()
                          ? whole_ring(crew, Ring::Order::scattered)
                          : std::make_shared<LinkedRing>(session_, crew, smaller_ring(size)));
  chase.verify();
  // The best of a few, as one slow point would break a plateau in two.
  Sampler sampler(chase, {.batch = 250us, .quantile = 1}, session_.monitor);
  return 1 / sampler.hold(2ms).work_per_second;
}

const Sweep& ChaseMemory::sweep(Crew crew) {
  if (const auto known = sweeps_.find(crew.first); known != sweeps_.end()) {
    return known->second;
  }
  const LogicalCpu& cpu = session_.cpu_of(crew.first);
  const uint64_t largest = bytes();
  const uint64_t past_the_caches = std::max(cpu.last_level_cache_bytes(), largest / 8);
  // First, as several threads may then share the faults of its pages.
  whole_ring(crew, Ring::Order::scattered);
  Sweep sweep;
  for (uint64_t size = 4 * KiB; size <= largest; size *= 2) {
    // The last point is the whole ring, which is linked already.
    const uint64_t swept = 2 * size > largest ? largest : size;
    const CurvePoint point{swept, latency_at(crew, swept)};
    // Where the time changes, a size in between tells where.
    if (!sweep.curve.empty() && size / 2 < past_the_caches &&
        std::abs(std::log(point.value / sweep.curve.back().value)) > 0.1) {
      sweep.curve.push_back({size / 4 * 3, latency_at(crew, size / 4 * 3)});
    }
    sweep.curve.push_back(point);
  }
  sweep.plateaus =
      name_plateaus(sweep.curve, {cpu.caches[0].bytes, cpu.caches[1].bytes, cpu.caches[2].bytes});
  for (const CurvePoint& point : sweep.curve) {
    session_.monitor.log(LogLevel::info,
                         formatted("latency at {}: {:.2f} ns {}", byte_size(point.bytes),
                                   1e9 * point.value, point.level));
  }
  return sweeps_[crew.first] = std::move(sweep);
}

}  // namespace clpeak::cpu
