// What every x86-64 processor runs, and SSE4's integer product.
#include "cpu/stream_loops.hpp"
#include "cpu/x86_64/assembly.hpp"
#include "cpu/x86_64/moves.hpp"

namespace clpeak::cpu {
namespace {

CLPEAK_XMM_KERNEL(scalar_fp32, scalar, fp32_scaled, 4, "movss", 14, 8,
                  "mulss %%xmm14, %%xmm\\x" CLPEAK_THEN "addss %%xmm15, %%xmm\\x");
CLPEAK_XMM_KERNEL(scalar_fp64, scalar, fp64_scaled, 8, "movsd", 14, 8,
                  "mulsd %%xmm14, %%xmm\\x" CLPEAK_THEN "addsd %%xmm15, %%xmm\\x");
CLPEAK_XMM_KERNEL(scalar_fp32_divide, scalar, fp32_divide, 4, "movss", 14, 2,
                  "divss %%xmm14, %%xmm\\x");
CLPEAK_XMM_KERNEL(scalar_fp32_divide_few, scalar, fp32_divide, 4, "movss", 6, 4,
                  "divss %%xmm14, %%xmm\\x");
CLPEAK_XMM_KERNEL(scalar_fp64_divide, scalar, fp64_divide, 8, "movsd", 14, 2,
                  "divsd %%xmm14, %%xmm\\x");
CLPEAK_XMM_KERNEL(scalar_fp32_root, scalar, fp32_root, 4, "movss", 14, 2,
                  "sqrtss %%xmm\\x, %%xmm\\x; mulss %%xmm14, %%xmm\\x");
CLPEAK_XMM_KERNEL(scalar_fp64_root, scalar, fp64_root, 8, "movsd", 14, 2,
                  "sqrtsd %%xmm\\x, %%xmm\\x; mulsd %%xmm14, %%xmm\\x");
CLPEAK_X86_KERNEL(scalar_int32, scalar, int32_summed, 4, 6, 8,
                  "mov %%r14d, %%eax; imul %%r15d, %%eax; add %%rax, %%r\\x", "mov", "r\\x\\()d",
                  "", CLPEAK_INTEGER_CLOBBERS);
CLPEAK_X86_KERNEL(scalar_int64_divide, scalar, int64_divide, 8, 6, 2,
                  "mov %%r14, %%rax; xor %%edx, %%edx; div %%r\\x; lea (%%rax,%%r15), %%r\\x",
                  "mov", "r\\x", "", CLPEAK_INTEGER_CLOBBERS);

CLPEAK_XMM_KERNEL(sse2_fp32, sse2, fp32_scaled, 16, "movups", 14, 8,
                  "mulps %%xmm14, %%xmm\\x" CLPEAK_THEN "addps %%xmm15, %%xmm\\x");
CLPEAK_XMM_KERNEL(sse2_fp64, sse2, fp64_scaled, 16, "movups", 14, 8,
                  "mulpd %%xmm14, %%xmm\\x" CLPEAK_THEN "addpd %%xmm15, %%xmm\\x");
CLPEAK_XMM_KERNEL(sse2_fp32_divide, sse2, fp32_divide, 16, "movups", 14, 2,
                  "divps %%xmm14, %%xmm\\x");
CLPEAK_XMM_KERNEL(sse2_fp32_divide_few, sse2, fp32_divide, 16, "movups", 6, 4,
                  "divps %%xmm14, %%xmm\\x");
CLPEAK_XMM_KERNEL(sse2_fp64_divide, sse2, fp64_divide, 16, "movups", 14, 2,
                  "divpd %%xmm14, %%xmm\\x");
CLPEAK_XMM_KERNEL(sse2_fp32_root, sse2, fp32_root, 16, "movups", 14, 2,
                  "sqrtps %%xmm\\x, %%xmm\\x; mulps %%xmm14, %%xmm\\x");
CLPEAK_XMM_KERNEL(sse2_fp64_root, sse2, fp64_root, 16, "movups", 14, 2,
                  "sqrtpd %%xmm\\x, %%xmm\\x; mulpd %%xmm14, %%xmm\\x");
// SSE2 multiplies only every other 32-bit lane.
CLPEAK_XMM_KERNEL(sse2_int32, sse2, int32_even_lanes, 16, "movdqu", 14, 8,
                  "pmuludq %%xmm14, %%xmm\\x" CLPEAK_THEN "paddd %%xmm15, %%xmm\\x");
CLPEAK_XMM_KERNEL(sse2_int16_dot, sse2, s16_dot_summed, 16, "movdqu", 12, 8,
                  "movdqa %%xmm14, %%xmm13; pmaddwd %%xmm15, %%xmm13; paddd %%xmm13, %%xmm\\x");

CLPEAK_XMM_KERNEL(sse4_int32, sse4_2, int32_scaled, 16, "movdqu", 14, 8,
                  "pmulld %%xmm14, %%xmm\\x" CLPEAK_THEN "paddd %%xmm15, %%xmm\\x");

// NOLINTNEXTLINE(modernize-avoid-c-arrays): see kernel_table.hpp
constexpr ArithmeticEntry arithmetic[] = {
    scalar_fp32,          scalar_fp64,      scalar_fp32_divide, scalar_fp32_divide_few,
    scalar_fp64_divide,   scalar_fp32_root, scalar_fp64_root,   scalar_int32,
    scalar_int64_divide,  sse2_fp32,        sse2_fp64,          sse2_fp32_divide,
    sse2_fp32_divide_few, sse2_fp64_divide, sse2_fp32_root,     sse2_fp64_root,
    sse2_int32,           sse2_int16_dot,   sse4_int32};
constexpr StreamTable streams = stream_table<Isa::sse2, 16, X86Moves>();

}  // namespace

constinit const KernelTable sse_kernels{arithmetic, sizeof arithmetic / sizeof(ArithmeticEntry),
                                        streams.entries, streams.count};

}  // namespace clpeak::cpu
