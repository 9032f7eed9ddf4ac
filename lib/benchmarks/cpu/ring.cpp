#include "benchmarks/cpu/ring.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "specs/scramble.hpp"

namespace clpeak::cpu {
namespace {

// One more than a multiple of 12 makes a single cycle. Near the golden section of the ring, it
// leaves a prefetcher no stride to find.
uint64_t scattering_multiplier(uint64_t nodes) {
  return (nodes * 618 / 1000 / 24 * 24 + 13) % nodes;
}

}  // namespace

Ring::Ring(std::byte* start, uint64_t nodes, uint64_t stride_bytes, Order order)
    : start_(start),
      nodes_(nodes),
      stride_bytes_(stride_bytes),
      multiplier_(order == Order::linear ? 1 : scattering_multiplier(nodes)),
      shuffled_bits_(order == Order::linear ? 0 : ((nodes & -nodes) - 1) % 64) {}

// The low bits of a node's number repeat with a short period, which a prefetcher that watches a
// page can learn. So each run of nodes is shuffled in a way of its own.
std::byte* Ring::address_of(uint64_t node) const {
  const uint64_t noise = scramble(static_cast<uint32_t>(node & ~shuffled_bits_), 1) >> 26;
  return start_ + (node ^ (noise & shuffled_bits_)) * stride_bytes_;
}

void Ring::link(uint64_t first, uint64_t count) const {
  uint64_t next = (multiplier_ * first + 1) % nodes_;
  for (uint64_t node = first; node < first + count; ++node) {
    // The shuffle hides from the CPU which lines come next.
    __builtin_prefetch(start_ + std::min(node + 128, nodes_ - 1) * stride_bytes_, 1);
    const void* address = address_of(next);
    std::memcpy(address_of(node), &address, sizeof address);
    next += multiplier_;
    next -= next >= nodes_ ? nodes_ : 0;
  }
}

void Ring::touch() const {
  for (uint64_t node = 0; node < nodes_; ++node) {
    [[maybe_unused]] const std::byte first =
        *static_cast<const volatile std::byte*>(start_ + node * stride_bytes_);
  }
}

const void* Ring::after(uint64_t steps) const {
  uint64_t node = 0;
  uint64_t factor = multiplier_;
  uint64_t offset = 1;
  // Each turn squares the step.
  for (; steps > 0; steps /= 2) {
    if (steps % 2 == 1) {
      node = (factor * node + offset) % nodes_;
    }
    offset = (factor * offset + offset) % nodes_;
    factor = factor * factor % nodes_;
  }
  return address_of(node);
}

uint64_t ring_nodes_within(uint64_t most) {
  const uint64_t power = std::bit_floor(std::min(most, uint64_t{1} << 31));
  return power + power / 2 <= most && power < uint64_t{1} << 31 ? power + power / 2 : power;
}

}  // namespace clpeak::cpu
