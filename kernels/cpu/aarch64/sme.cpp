// The matrix extension's outer products, into its four tiles of 32-bit sums.
#include "cpu/aarch64/assembly.hpp"

namespace clpeak::cpu {
namespace {

uint32_t streaming_vector_bytes() {
  uint64_t bytes = 0;
  // rdsvl x12, #1, which clang knows only from version 15.
  __asm__(".inst 0x04bf582c\n mov %0, x12" : "=r"(bytes) : : "x12");
  return static_cast<uint32_t>(bytes);
}

// clang-format off
// Moves each row of each tile. x13 counts a tile's rows.
#define CLPEAK_EACH_ROW(move, predicate, pointer)                        \
  ".irp x,0,1,2,3\n"                                                     \
  "mov w12, #0\n"                                                        \
  "2:\n"                                                                 \
  move " {za\\x\\()h.s[w12, 0]}, " predicate ", [" pointer "]\n"         \
  "addvl " pointer ", " pointer ", #1\n"                                 \
  "add w12, w12, #1\n"                                                   \
  "cmp w12, w13\n"                                                       \
  "b.ne 2b\n"                                                            \
  ".endr\n"

#define CLPEAK_SME_KERNEL(name, form, instruction, type)                                       \
  CLPEAK_ARM_LOOP(name##_loop, 4,                                                              \
                  instruction " za\\x\\().s, p0/m, p0/m, z\\a\\()." type ", z\\b\\()." type,   \
                  "step 0,0,2\n step 1,1,2\n step 2,0,3\n step 3,1,3",                         \
                  ".arch_extension sme\n smstart\n ptrue p0.b\n cntw x13\n"                    \
                  ".irp x,0,1,2,3\n" CLPEAK_LOAD_SCALABLE "\n.endr\n"                          \
                  CLPEAK_EACH_ROW("ld1w", "p0/z", "%[in]"),                                    \
                  CLPEAK_EACH_ROW("st1w", "p0", "%[out]") "smstop")                            \
  constexpr ArithmeticEntry name{Isa::sme, forms::form, 0, 4, 2, 4, name##_loop,               \
                                 streaming_vector_bytes}
// clang-format on

CLPEAK_SME_KERNEL(sme_fp32, fp32_outer, "fmopa", "s");
CLPEAK_SME_KERNEL(sme_fp16, fp16_outer, "fmopa", "h");
CLPEAK_SME_KERNEL(sme_bf16, bf16_outer, "bfmopa", "h");
CLPEAK_SME_KERNEL(sme_int8, s8_outer, "smopa", "b");

// NOLINTNEXTLINE(modernize-avoid-c-arrays): see kernel_table.hpp
constexpr ArithmeticEntry outer_products[] = {sme_fp32, sme_fp16, sme_bf16, sme_int8};

}  // namespace

constinit const KernelTable sme_kernels{
    outer_products, sizeof outer_products / sizeof(ArithmeticEntry), nullptr, 0};

}  // namespace clpeak::cpu
