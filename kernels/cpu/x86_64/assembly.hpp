// Arithmetic loops as assembly, so that every compiler gives the same instructions in the same
// order. GCC would run the chains of intrinsics one after another.
#pragma once

#include "cpu/kernel_table.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are pieces of text.
#define CLPEAK_CHAINS_14 "0,1,2,3,4,5,6,7,8,9,10,11,12,13"
#define CLPEAK_CHAINS_12 "0,1,2,3,4,5,6,7,8,9,10,11"
#define CLPEAK_CHAINS_6 "8,9,10,11,12,13"

#define CLPEAK_VECTOR_CLOBBERS                                                             \
  "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", \
      "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"
#define CLPEAK_INTEGER_CLOBBERS "rax", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15"

// clang-format off
// Defines the entry `name`. In `step`, register 14 is a, 15 is b and \x is the chain. With twelve
// chains, 13 is free. Every chain takes what stands before CLPEAK_THEN ahead of what follows it.
#define CLPEAK_THEN "\n.endr\n.irp x," CLPEAK_CHAINS_14 "\n"
#define CLPEAK_X86_KERNEL(name, isa, form, bytes, chains, rounds, step, move, reg, leave, ...)  \
  void name##_loop(const void* in, void* out, uint64_t trips) {                                 \
    __asm__ volatile(".macro round\n"                                                           \
                     ".irp x," CLPEAK_CHAINS_##chains "\n" step "\n.endr\n"                     \
                     ".endm\n"                                                                  \
                     ".irp x,14,15," CLPEAK_CHAINS_##chains "\n"                                \
                     move " (%[in]), %%" reg "\n"                                               \
                     "add $" #bytes ", %[in]\n"                                                 \
                     ".endr\n"                                                                  \
                     ".p2align 6\n"                                                             \
                     "1:\n"                                                                     \
                     ".rept " #rounds "\n round\n.endr\n"                                       \
                     "dec %[trips]\n"                                                           \
                     "jnz 1b\n"                                                                 \
                     ".irp x," CLPEAK_CHAINS_##chains "\n"                                      \
                     move " %%" reg ", (%[out])\n"                                              \
                     "add $" #bytes ", %[out]\n"                                                \
                     ".endr\n"                                                                  \
                     ".purgem round\n" leave                                                    \
                     : [in] "+r"(in), [out] "+r"(out), [trips] "+r"(trips)                      \
                     :                                                                          \
                     : "memory", "cc", __VA_ARGS__);                                            \
  }                                                                                             \
  constexpr ArithmeticEntry name { Isa::isa, forms::form, bytes, chains, 1, rounds, name##_loop }
// clang-format on

#define CLPEAK_XMM_KERNEL(name, isa, form, bytes, move, chains, rounds, step)         \
  CLPEAK_X86_KERNEL(name, isa, form, bytes, chains, rounds, step, move, "xmm\\x", "", \
                    CLPEAK_VECTOR_CLOBBERS)
#define CLPEAK_YMM_KERNEL(name, isa, form, chains, rounds, step)                                  \
  CLPEAK_X86_KERNEL(name, isa, form, 32, chains, rounds, step, "vmovups", "ymm\\x", "vzeroupper", \
                    CLPEAK_VECTOR_CLOBBERS)
#define CLPEAK_ZMM_KERNEL(name, isa, form, chains, rounds, step)                                  \
  CLPEAK_X86_KERNEL(name, isa, form, 64, chains, rounds, step, "vmovups", "zmm\\x", "vzeroupper", \
                    CLPEAK_VECTOR_CLOBBERS)
// NOLINTEND(bugprone-macro-parentheses)
