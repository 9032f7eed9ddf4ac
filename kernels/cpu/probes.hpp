// Loops that time one property of a core. They use no optional instruction.
#pragma once

#include <cstddef>
#include <cstdint>

namespace clpeak::cpu {

inline constexpr uint32_t probe_steps_per_trip = 32;

// A chain of additions, each of which takes one cycle. Returns their count.
uint64_t count_cycles(uint64_t trips);
// A chain of multiplications by 3, from 1. Returns the product.
uint64_t keep_tripling(uint64_t trips);

// Moves each of the cursors on to the node that its own points at, once for each step.
void chase_1(const void** cursors, uint64_t trips);
void chase_1_singly(const void** cursors, uint64_t trips);  // its loop has one step
void chase_8(const void** cursors, uint64_t trips);
void chase_32(const void** cursors, uint64_t trips);

// The bits that decide a trip's branches are the upper half of the next state: where `random` has a
// 1, those of the state, and elsewhere those of `regular_branches`. Returns how many were set.
inline constexpr uint64_t branch_multiplier = 0x5851f42d4c957f2d;
inline constexpr uint32_t regular_branches = 0x55555555;
uint64_t take_branches(uint64_t* state, uint32_t random, uint64_t trips);

// Each step stores a value, loads it and adds 1. They return the count of steps.
uint64_t forward_integer(uint64_t trips);
uint64_t forward_integer_singly(uint64_t trips);  // its loop has one store, not four
uint64_t forward_vector(uint64_t trips);

// Each step adds 1 atomically, and is sequentially consistent: it ends before the next begins.
void add_atomically(uint64_t* counter, uint64_t trips);
void add_atomically_singly(uint64_t* counter, uint64_t trips);  // its loop has one step

#if defined(__x86_64__) || defined(__aarch64__)
inline constexpr bool can_flush_lines = true;
#else
inline constexpr bool can_flush_lines = false;
#endif

// Writes these bytes back to memory and drops them from every cache, where that can be done.
void flush_lines(const void* start, size_t bytes);

}  // namespace clpeak::cpu
