// Nodes that each point at the next, in one cycle through all of them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace clpeak::cpu {

class Ring {
 public:
  enum class Order { scattered, linear };

  // `nodes` is 2^n or 3 * 2^n, from 8 to 2^31.
  Ring(std::byte* start, uint64_t nodes, uint64_t stride_bytes, Order order);

  uint64_t nodes() const { return nodes_; }

  // Writes the pointers of some of the nodes, going through memory from its start.
  void link(uint64_t first, uint64_t count) const;

  // Reads every node, in the order of their addresses.
  void touch() const;

  // The node that is so many steps after the first. It reads no memory.
  const void* after(uint64_t steps) const;

 private:
  std::byte* address_of(uint64_t node) const;

  std::byte* start_;
  uint64_t nodes_;
  uint64_t stride_bytes_;
  // Node i points at node multiplier * i + 1.
  uint64_t multiplier_;
  uint64_t shuffled_bits_;
};

// The largest count that a ring can have, up to `most`, which is at least 8.
uint64_t ring_nodes_within(uint64_t most);

}  // namespace clpeak::cpu
