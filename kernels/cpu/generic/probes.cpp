#include "cpu/probes.hpp"

#include <utility>

#include "cpu/vector_of.hpp"

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would be inline code shared between files.
namespace clpeak::cpu {
namespace {

template <class Value>
[[gnu::always_inline]] inline void hide(Value& value) {
  __asm__ volatile("" : "+r"(value));
}

// Some cores add a constant without taking a cycle, and then rename fewer stores of the sum.
[[gnu::always_inline]] inline uint64_t one_in_a_register() {
  uint64_t one = 1;
  hide(one);
  return one;
}

template <class OneStep>
[[gnu::always_inline]] inline void repeat(uint64_t trips, OneStep one_step) {
  for (; trips != 0; --trips) {
#pragma GCC unroll 32
    for (uint32_t step = 0; step < probe_steps_per_trip; ++step) {
      one_step();
    }
  }
}

template <class OneStep>
[[gnu::always_inline]] inline void repeat_singly(uint64_t trips, OneStep one_step) {
#pragma GCC unroll 1
  for (uint64_t left = trips * probe_steps_per_trip; left != 0; --left) {
    one_step();
  }
}

template <size_t... Chain>
void chase(const void** cursors, uint64_t trips, std::index_sequence<Chain...> /*chains*/) {
  const void* at[] = {cursors[Chain]...};
  for (uint64_t step = 0; step < trips * probe_steps_per_trip; ++step) {
    ((at[Chain] = *static_cast<const void* const volatile*>(at[Chain])), ...);
  }
  ((cursors[Chain] = at[Chain]), ...);
}

template <class Value, uint32_t Steps>
Value forward(uint64_t trips) {
  volatile Value slot{};
  volatile Value* place = &slot;
  hide(place);
  const uint64_t one = one_in_a_register();
  Value value{};
  // A core that renames memory tracks only a few stores, so the loop stays short.
#pragma GCC unroll 1
  for (uint64_t left = trips * (probe_steps_per_trip / Steps); left != 0; --left) {
#pragma GCC unroll 4
    for (uint32_t step = 0; step < Steps; ++step) {
      *place = value;
      value = *place + one;
    }
  }
  return value;
}

}  // namespace

uint64_t count_cycles(uint64_t trips) {
  uint64_t sum = 0;
  const uint64_t one = one_in_a_register();
  repeat(trips, [&] {
    sum += one;
    hide(sum);
  });
  return sum;
}

uint64_t keep_tripling(uint64_t trips) {
  uint64_t product = 1;
  uint64_t three = 3;
  hide(three);
  repeat(trips, [&] {
    product *= three;
    hide(product);
  });
  return product;
}

void chase_1(const void** cursors, uint64_t trips) {
  const void* at = *cursors;
  repeat(trips, [&] { at = *static_cast<const void* const*>(at); });
  *cursors = at;
}

void chase_1_singly(const void** cursors, uint64_t trips) {
  const void* at = *cursors;
  repeat_singly(trips, [&] { at = *static_cast<const void* const*>(at); });
  *cursors = at;
}

void chase_8(const void** cursors, uint64_t trips) {
  chase(cursors, trips, std::make_index_sequence<8>());
}

void chase_32(const void** cursors, uint64_t trips) {
  chase(cursors, trips, std::make_index_sequence<32>());
}

uint64_t take_branches(uint64_t* state, uint32_t random, uint64_t trips) {
  uint64_t taken = 0;
  uint64_t now = *state;
  for (; trips != 0; --trips) {
    now = now * branch_multiplier + 1;
    const uint32_t bits =
        (static_cast<uint32_t>(now >> 32) & random) | (regular_branches & ~random);
#pragma GCC unroll 32
    for (uint32_t step = 0; step < probe_steps_per_trip; ++step) {
      if ((bits & 1U << step) != 0) {
        ++taken;
        hide(taken);  // which also keeps this a branch
      }
    }
  }
  *state = now;
  return taken;
}

uint64_t forward_integer(uint64_t trips) {
  return forward<uint64_t, 4>(trips);
}

uint64_t forward_integer_singly(uint64_t trips) {
  return forward<uint64_t, 1>(trips);
}

uint64_t forward_vector(uint64_t trips) {
  return forward<VectorOf<uint64_t, 16>::Type, 4>(trips)[1];
}

// NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it
void add_atomically(uint64_t* counter, uint64_t trips) {
  repeat(trips, [&] { __atomic_fetch_add(counter, 1, __ATOMIC_SEQ_CST); });
}

// NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it
void add_atomically_singly(uint64_t* counter, uint64_t trips) {
  repeat_singly(trips, [&] { __atomic_fetch_add(counter, 1, __ATOMIC_SEQ_CST); });
}

void flush_lines(const void* start, size_t bytes) {
  for (size_t offset = 0; offset < bytes; offset += 64) {
    [[maybe_unused]] const char* line = static_cast<const char*>(start) + offset;
#if defined(__x86_64__)
    __asm__ volatile("clflush (%0)" : : "r"(line) : "memory");
#elif defined(__aarch64__)
    __asm__ volatile("dc civac, %0" : : "r"(line) : "memory");
#endif
  }
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

}  // namespace clpeak::cpu
// NOLINTEND(modernize-avoid-c-arrays)
