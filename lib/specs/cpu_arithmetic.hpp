// The work, the inputs and the right answer of a CPU's arithmetic kernel, all from its entry.
// For a scalable one they ask the processor, which must then have its instruction set.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cpu/kernel_table.hpp"

namespace clpeak::cpu {

// In one call, for which every value stays finite and normal.
inline constexpr uint64_t most_trips_in_a_call = 4096;

uint32_t register_bytes(const ArithmeticEntry& entry);
uint32_t chain_bytes(const ArithmeticEntry& entry);

// A multiply-add is two operations; a division or a root is one.
uint64_t operations_per_step(const ArithmeticEntry& entry);
uint64_t operations_per_trip(const ArithmeticEntry& entry);

// What the kernel takes as `in`: random, never zero, and different in every lane of every chain.
std::vector<uint32_t> make_inputs(const ArithmeticEntry& entry);

// Describes the first value of `outputs` that differs from the host's.
std::optional<std::string> find_wrong_value(const ArithmeticEntry& entry,
                                            std::span<const uint32_t> inputs, uint64_t trips,
                                            std::span<const uint32_t> outputs);

}  // namespace clpeak::cpu
