// What each instruction set's file offers. Plain data alone: an inline function here could be
// compiled with wide instructions, and the linker could hand that copy to a baseline caller.
#pragma once

#include <cstddef>
#include <cstdint>

namespace clpeak::cpu {

// The independent recurrence of specs/arithmetic.hpp.
struct ArithmeticEntry {
  const char* type;  // as in the test's name
  uint32_t lanes;
  uint32_t chains;
  uint32_t rounds;
  // Steps lanes * chains values in place.
  void (*run)(void* values, double a, double b, uint64_t trips);
};

inline constexpr size_t stream_alignment = 64;
inline constexpr size_t stream_granule_words = 16384;

// One of the operations of specs/stream.hpp, over a whole number of granules. A write stores
// `first` + its offset, times an odd constant; a read returns the sum of its words.
struct StreamEntry {
  const char* operation;
  const char* shape;
  uint32_t (*run)(uint32_t* out, const uint32_t* a, const uint32_t* b, size_t words,
                  uint32_t first);
};

inline constexpr uint32_t write_multiplier = 0x9e3779b1;

struct KernelTable {
  const char* isa;
  uint32_t vector_bytes;
  const ArithmeticEntry* arithmetic;
  size_t arithmetic_count;
  const StreamEntry* streams;
  size_t stream_count;
};

extern const KernelTable portable_kernels;
#if defined(__x86_64__)
extern const KernelTable avx2_kernels;
extern const KernelTable avx512_kernels;
#endif

}  // namespace clpeak::cpu
