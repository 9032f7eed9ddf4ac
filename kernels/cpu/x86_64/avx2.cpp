// 256-bit vectors: AVX2 with FMA, and AVX-VNNI.
#include "cpu/stream_loops.hpp"
#include "cpu/x86_64/assembly.hpp"
#include "cpu/x86_64/moves.hpp"

namespace clpeak::cpu {
namespace {

CLPEAK_YMM_KERNEL(avx2_fp32, avx2_fma, fp32_fused, 14, 8, "vfmadd231ps %%ymm15, %%ymm14, %%ymm\\x");
CLPEAK_YMM_KERNEL(avx2_fp64, avx2_fma, fp64_fused, 14, 8, "vfmadd231pd %%ymm15, %%ymm14, %%ymm\\x");
CLPEAK_YMM_KERNEL(avx2_fp32_divide, avx2_fma, fp32_divide, 14, 2,
                  "vdivps %%ymm14, %%ymm\\x, %%ymm\\x");
// With many chains waiting, Zen 3 starts a division every 3.5 cycles in place of 3.
CLPEAK_YMM_KERNEL(avx2_fp32_divide_few, avx2_fma, fp32_divide, 6, 4,
                  "vdivps %%ymm14, %%ymm\\x, %%ymm\\x");
CLPEAK_YMM_KERNEL(avx2_fp64_divide, avx2_fma, fp64_divide, 14, 2,
                  "vdivpd %%ymm14, %%ymm\\x, %%ymm\\x");
CLPEAK_YMM_KERNEL(avx2_fp32_root, avx2_fma, fp32_root, 14, 2,
                  "vsqrtps %%ymm\\x, %%ymm\\x; vmulps %%ymm14, %%ymm\\x, %%ymm\\x");
CLPEAK_YMM_KERNEL(avx2_fp64_root, avx2_fma, fp64_root, 14, 2,
                  "vsqrtpd %%ymm\\x, %%ymm\\x; vmulpd %%ymm14, %%ymm\\x, %%ymm\\x");
CLPEAK_YMM_KERNEL(avx2_int32, avx2_fma, int32_scaled, 14, 8,
                  "vpmulld %%ymm14, %%ymm\\x, %%ymm\\x" CLPEAK_THEN
                  "vpaddd %%ymm15, %%ymm\\x, %%ymm\\x");
CLPEAK_YMM_KERNEL(avx2_int32_summed, avx2_fma, int32_summed, 12, 8,
                  "vpmulld %%ymm15, %%ymm14, %%ymm13; vpaddd %%ymm13, %%ymm\\x, %%ymm\\x");
CLPEAK_YMM_KERNEL(avx2_int16_dot, avx2_fma, s16_dot_summed, 12, 8,
                  "vpmaddwd %%ymm15, %%ymm14, %%ymm13; vpaddd %%ymm13, %%ymm\\x, %%ymm\\x");

// Without the prefix, these would get AVX-512's encoding.
CLPEAK_YMM_KERNEL(avx_vnni_int8, avx_vnni, u8_s8_dot, 14, 8,
                  "%{vex%} vpdpbusd %%ymm15, %%ymm14, %%ymm\\x");
CLPEAK_YMM_KERNEL(avx_vnni_int16, avx_vnni, s16_dot, 14, 8,
                  "%{vex%} vpdpwssd %%ymm15, %%ymm14, %%ymm\\x");

// NOLINTNEXTLINE(modernize-avoid-c-arrays): see kernel_table.hpp
constexpr ArithmeticEntry arithmetic[] = {
    avx2_fp32,         avx2_fp64,      avx2_fp32_divide, avx2_fp32_divide_few,
    avx2_fp64_divide,  avx2_fp32_root, avx2_fp64_root,   avx2_int32,
    avx2_int32_summed, avx2_int16_dot, avx_vnni_int8,    avx_vnni_int16};
constexpr StreamTable streams = stream_table<Isa::avx2_fma, 32, X86Moves>();

}  // namespace

constinit const KernelTable avx2_kernels{arithmetic, sizeof arithmetic / sizeof(ArithmeticEntry),
                                         streams.entries, streams.count};

}  // namespace clpeak::cpu
