// NEON's optional instructions for narrow types.
#include "cpu/aarch64/assembly.hpp"

namespace clpeak::cpu {
namespace {

CLPEAK_NEON_KERNEL(neon_fp16, neon_fp16, fp16_fused, 4,
                   "fmla v\\x\\().8h, v\\a\\().8h, v\\b\\().8h");
CLPEAK_NEON_KERNEL(neon_mixed, neon_fmlal, mixed, 4, "fmlal v\\x\\().4s, v\\a\\().4h, v\\b\\().4h");
CLPEAK_NEON_KERNEL(neon_int8_dot, neon_dotprod, s8_dot, 4,
                   "sdot v\\x\\().4s, v\\a\\().16b, v\\b\\().16b");
CLPEAK_NEON_KERNEL(neon_bf16_dot, neon_bf16, bf16_dot, 4,
                   "bfdot v\\x\\().4s, v\\a\\().8h, v\\b\\().8h");
CLPEAK_NEON_KERNEL(neon_smmla, neon_i8mm, s8_mmla, 4,
                   "smmla v\\x\\().4s, v\\a\\().16b, v\\b\\().16b");
CLPEAK_NEON_KERNEL(neon_bfmmla, neon_bf16, bf16_mmla, 4,
                   "bfmmla v\\x\\().4s, v\\a\\().8h, v\\b\\().8h");

// fdot, which assemblers know only from binutils 2.43 and clang 18. The register is FPMR, and 9
// makes both operands e4m3.
CLPEAK_ARM_KERNEL(neon_fp8_dot, neon_fp8, fp8_dot, 16, nullptr, 24, 4, 4,
                  ".inst 0x4e00fc00 + \\b * 65536 + \\a * 32 + \\x",
                  "mrs x13, s3_3_c4_c4_2\n mov x12, #9\n msr s3_3_c4_c4_2, x12",
                  CLPEAK_LOAD("q", 16), CLPEAK_STORE("q", 16), "msr s3_3_c4_c4_2, x13");

// NOLINTNEXTLINE(modernize-avoid-c-arrays): see kernel_table.hpp
constexpr ArithmeticEntry arithmetic[] = {neon_fp16,  neon_mixed,  neon_int8_dot, neon_bf16_dot,
                                          neon_smmla, neon_bfmmla, neon_fp8_dot};

}  // namespace

constinit const KernelTable neon_extension_kernels{
    arithmetic, sizeof arithmetic / sizeof(ArithmeticEntry), nullptr, 0};

}  // namespace clpeak::cpu
