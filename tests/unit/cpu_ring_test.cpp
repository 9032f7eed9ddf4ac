// The rings of pointers, and the chase through them.
#include <cstring>
#include <map>
#include <random>

#include "benchmarks/cpu/chase_memory.hpp"
#include "benchmarks/cpu/ring.hpp"
#include "os/pages.hpp"
#include "support/cpu_machines.hpp"

namespace clpeak::test {
namespace {

using RingOrder = cpu::Ring::Order;

// The numbers of the nodes, in the order in which a lap meets them.
std::vector<uint64_t> lap_of(uint64_t nodes, uint64_t stride, RingOrder order) {
  std::vector<std::byte> memory(nodes * stride);
  const cpu::Ring ring(memory.data(), nodes, stride, order);
  ring.link(0, 5);
  ring.link(5, nodes - 5);
  std::vector<uint64_t> lap;
  const void* at = ring.after(0);
  for (uint64_t step = 0; step < nodes; ++step) {
    const auto offset = static_cast<uint64_t>(static_cast<const std::byte*>(at) - memory.data());
    if (offset >= memory.size() || offset % stride != 0 ||
        ((step < 64 || step % 61 == 0) && at != ring.after(step))) {
      FAIL("astray at step ", step);
    }
    lap.push_back(offset / stride);
    std::memcpy(&at, at, sizeof at);
  }
  CHECK(at == ring.after(0));
  return lap;
}

}  // namespace

TEST_CASE("a ring is one cycle through every node, and knows where each step leads") {
  for (uint64_t nodes = 8; nodes <= 1 << 15; nodes = cpu::ring_nodes_within(nodes * 3 / 2)) {
    for (const uint64_t stride : {64, 128, 256, 4096 + 64}) {
      if (nodes * stride > 4 * MiB) {
        continue;
      }
      INFO(nodes, " nodes of ", stride);
      std::vector<uint64_t> scattered = lap_of(nodes, stride, RingOrder::scattered);
      std::ranges::sort(scattered);
      CHECK(std::ranges::adjacent_find(scattered) == scattered.end());
      CHECK(scattered == lap_of(nodes, stride, RingOrder::linear));
    }
  }
}

// A cycle's length divides any count of steps that closes it.
TEST_CASE("a ring too large to walk closes after all its nodes and no sooner") {
  std::mt19937_64 random(1);
  const os::Pages untouched(1, os::Pages::Size::small);
  for (uint64_t nodes = 8; nodes <= uint64_t{1} << 31; nodes += nodes / (nodes % 3 == 0 ? 3 : 2)) {
    CAPTURE(nodes);
    const cpu::Ring ring(untouched.data(), nodes, 1, RingOrder::scattered);
    const uint64_t steps = random() >> 1;
    CHECK(ring.after(steps + nodes) == ring.after(steps));
    CHECK(ring.after(steps + nodes / 2) != ring.after(steps));
    CHECK(ring.after(steps + nodes / 3) != ring.after(steps));
  }
}

TEST_CASE("a scattered ring has no stride for a prefetcher to find") {
  for (const uint64_t nodes : {4096, 12288}) {
    const std::vector<uint64_t> lap = lap_of(nodes, 64, RingOrder::scattered);
    std::map<uint64_t, uint64_t> strides;
    uint64_t commonest = 0;
    for (size_t step = 1; step < lap.size(); ++step) {
      commonest = std::max(commonest, ++strides[lap[step] - lap[step - 1]]);
    }
    CHECK(commonest < nodes / 100);
  }
}

TEST_CASE("a ring's size is rounded down to a legal one") {
  CHECK(cpu::ring_nodes_within(8) == 8);
  CHECK(cpu::ring_nodes_within(11) == 8);
  CHECK(cpu::ring_nodes_within(12) == 12);
  CHECK(cpu::ring_nodes_within(1023) == 768);
  CHECK(cpu::ring_nodes_within(UINT64_MAX) == uint64_t{1} << 31);
}

TEST_CASE("a chase counts the loads of all its chains, and one that takes a short cut is caught") {
  RecordingMonitor monitor;
  cpu::TeamSession session{{.compute_units = 1}, machine_with_cores(1), monitor};
  session.team.emplace(session.machine.topology.ids());
  constexpr uint64_t nodes = 3072;
  std::vector<std::byte> memory(nodes * 64);
  const cpu::Ring ring(memory.data(), nodes, 64, RingOrder::scattered);
  const cpu::ChaseLoop loops[] = {
      {cpu::chase_1, 1}, {cpu::chase_1_singly, 1}, {cpu::chase_8, 8}, {cpu::chase_32, 32}};
  for (const cpu::ChaseLoop loop : loops) {
    cpu::ChaseWorkload honest(session, {}, ring, loop);
    CHECK(verdict_on(honest) == Cause::none);
    CHECK(honest.work_per_unit() == 32 * loop.chains);

    cpu::ChaseWorkload cheated(session, {}, ring, loop);
    const void* too_far = ring.after(7);
    std::memcpy(&memory[static_cast<const std::byte*>(ring.after(5)) - memory.data()], &too_far,
                sizeof too_far);
    CHECK(verdict_on(cheated) == Cause::wrong_answer);
  }
}

TEST_CASE("rings through the same memory are linked once, and leave each other whole") {
  RecordingMonitor monitor;
  cpu::TeamSession session{{.compute_units = 3}, machine_with_cores(3), monitor};
  session.team.emplace(session.machine.topology.ids());
  cpu::ChaseMemory memory(session);
  const auto scattered = memory.whole_ring({}, RingOrder::scattered);
  const auto linear = memory.whole_ring({}, RingOrder::linear);
  CHECK(memory.whole_ring({}, RingOrder::scattered) == scattered);
  cpu::ChaseWorkload small(session, {}, memory.smaller_ring(MiB));
  CHECK(verdict_on(small) == Cause::none);
  for (const auto& linked : {scattered, linear}) {
    // A whole lap, in two halves of which the second goes on where the first stopped.
    const uint64_t trips = linked->ring.nodes() / 32 / cpu::probe_steps_per_trip / 2;
    for (int half = 0; half < 2; ++half) {
      CHECK_NOTHROW(cpu::ChaseWorkload(session, {}, linked, {cpu::chase_32, 32}).run(trips));
    }
    CHECK(32 * linked->steps == linked->ring.nodes());
  }
}

TEST_CASE("a sweep's sizes grow, and end with the ring that memory's row follows") {
  RecordingMonitor monitor;
  cpu::TeamSession session{{.compute_units = 1}, machine_with_cores(1), monitor};
  session.machine.topology.cpus[0].caches[2].bytes = 10 * MiB;
  session.team.emplace(session.machine.topology.ids());
  cpu::ChaseMemory memory(session);
  const std::vector<CurvePoint>& curve = memory.sweep({}).curve;
  CHECK(std::ranges::adjacent_find(curve, std::greater_equal(), &CurvePoint::bytes) == curve.end());
  CHECK(curve.back().bytes == 96 * MiB);
  CHECK(memory.whole_ring({}, RingOrder::scattered)->steps > 0);
}

}  // namespace clpeak::test
