// Arithmetic loops as assembly, so that every compiler gives the same instructions in the same
// order, and none needs to know the instruction set's intrinsics.
#pragma once

#include "cpu/kernel_table.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are pieces of text.
// clang-format off

// In `step`, \x, \a and \b are the numbers of registers, which `round` gives for every chain.
#define CLPEAK_ARM_LOOP(function, rounds, step, round, before, after)                          \
  void function(const void* in, void* out, uint64_t trips) {                                   \
    __asm__ volatile(".macro step x, a, b\n" step "\n.endm\n"                                  \
                     before "\n"                                                               \
                     ".p2align 5\n"                                                            \
                     "1:\n"                                                                    \
                     ".rept " #rounds "\n" round "\n.endr\n"                                   \
                     "subs %[trips], %[trips], #1\n"                                           \
                     "b.ne 1b\n"                                                               \
                     after "\n"                                                                \
                     ".purgem step"                                                            \
                     : [in] "+r"(in), [out] "+r"(out), [trips] "+r"(trips)                     \
                     :                                                                         \
                     : "memory", "cc", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11",       \
                       "x12", "x13", "x14", "x15", "v0", "v1", "v2", "v3", "v4", "v5", "v6",   \
                       "v7", "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15", "v16",      \
                       "v17", "v18", "v19", "v20", "v21", "v22", "v23", "v24", "v25", "v26",   \
                       "v27", "v28", "v29", "v30", "v31");                                     \
  }

// Four pipes with a latency of six need 24 chains. The other registers give 16 distinct products.
#define CLPEAK_OPERANDS_24 "24,25,26,27,28,29,30,31"
#define CLPEAK_CHAINS_24 "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23"
#define CLPEAK_ROUND_24                                                     \
  "step 0,24,28\n  step 1,25,28\n  step 2,26,28\n  step 3,27,28\n"          \
  "step 4,24,29\n  step 5,25,29\n  step 6,26,29\n  step 7,27,29\n"          \
  "step 8,24,30\n  step 9,25,30\n  step 10,26,30\n step 11,27,30\n"         \
  "step 12,24,31\n step 13,25,31\n step 14,26,31\n step 15,27,31\n"         \
  "step 16,24,28\n step 17,25,28\n step 18,26,28\n step 19,27,28\n"         \
  "step 20,24,29\n step 21,25,29\n step 22,26,29\n step 23,27,29"

// Of the general registers.
#define CLPEAK_OPERANDS_10 "14,15"
#define CLPEAK_CHAINS_10 "4,5,6,7,8,9,10,11,12,13"
#define CLPEAK_ROUND_10 ".irp x," CLPEAK_CHAINS_10 "\n step \\x,14,15\n.endr"

#define CLPEAK_LOAD(prefix, bytes) "ldr " prefix "\\x, [%[in]], #" #bytes
#define CLPEAK_STORE(prefix, bytes) "str " prefix "\\x, [%[out]], #" #bytes
#define CLPEAK_LOAD_SCALABLE "ldr z\\x, [%[in]]\n addvl %[in], %[in], #1"

// Defines the entry `name`. `load` and `store` move register \x, and step their pointer past it.
#define CLPEAK_ARM_KERNEL(name, isa, form, bytes, scalable_bytes, chains, pairs, rounds, step, \
                          enter, load, store, leave)                                           \
  CLPEAK_ARM_LOOP(name##_loop, rounds, step, CLPEAK_ROUND_##chains,                            \
                  enter "\n.irp x," CLPEAK_OPERANDS_##chains "," CLPEAK_CHAINS_##chains "\n"   \
                  load "\n.endr",                                                              \
                  ".irp x," CLPEAK_CHAINS_##chains "\n" store "\n.endr\n" leave)               \
  constexpr ArithmeticEntry name{Isa::isa, forms::form, bytes, chains, pairs, rounds,          \
                                 name##_loop, scalable_bytes}
// clang-format on

#define CLPEAK_NEON_KERNEL(name, isa, form, rounds, step)                                        \
  CLPEAK_ARM_KERNEL(name, isa, form, 16, nullptr, 24, 4, rounds, step, "", CLPEAK_LOAD("q", 16), \
                    CLPEAK_STORE("q", 16), "")
#define CLPEAK_SCALAR_KERNEL(name, form, bytes, prefix, rounds, step)            \
  CLPEAK_ARM_KERNEL(name, scalar, form, bytes, nullptr, 24, 4, rounds, step, "", \
                    CLPEAK_LOAD(prefix, bytes), CLPEAK_STORE(prefix, bytes), "")
#define CLPEAK_INTEGER_KERNEL(name, form, bytes, prefix, rounds, step)           \
  CLPEAK_ARM_KERNEL(name, scalar, form, bytes, nullptr, 10, 1, rounds, step, "", \
                    CLPEAK_LOAD(prefix, bytes), CLPEAK_STORE(prefix, bytes), "")
// NOLINTEND(bugprone-macro-parentheses)
