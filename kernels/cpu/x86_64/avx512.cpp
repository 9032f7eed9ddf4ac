// 512-bit vectors: AVX-512F, and its extensions for narrow types.
#include "cpu/stream_loops.hpp"
#include "cpu/x86_64/assembly.hpp"
#include "cpu/x86_64/moves.hpp"

namespace clpeak::cpu {
namespace {

CLPEAK_ZMM_KERNEL(avx512_fp32, avx512, fp32_fused, 14, 8, "vfmadd231ps %%zmm15, %%zmm14, %%zmm\\x");
CLPEAK_ZMM_KERNEL(avx512_fp64, avx512, fp64_fused, 14, 8, "vfmadd231pd %%zmm15, %%zmm14, %%zmm\\x");
CLPEAK_ZMM_KERNEL(avx512_fp32_divide, avx512, fp32_divide, 14, 2,
                  "vdivps %%zmm14, %%zmm\\x, %%zmm\\x");
CLPEAK_ZMM_KERNEL(avx512_fp64_divide, avx512, fp64_divide, 14, 2,
                  "vdivpd %%zmm14, %%zmm\\x, %%zmm\\x");
CLPEAK_ZMM_KERNEL(avx512_fp32_root, avx512, fp32_root, 14, 2,
                  "vsqrtps %%zmm\\x, %%zmm\\x; vmulps %%zmm14, %%zmm\\x, %%zmm\\x");
CLPEAK_ZMM_KERNEL(avx512_fp64_root, avx512, fp64_root, 14, 2,
                  "vsqrtpd %%zmm\\x, %%zmm\\x; vmulpd %%zmm14, %%zmm\\x, %%zmm\\x");
CLPEAK_ZMM_KERNEL(avx512_int32, avx512, int32_summed, 12, 8,
                  "vpmulld %%zmm15, %%zmm14, %%zmm13; vpaddd %%zmm13, %%zmm\\x, %%zmm\\x");

CLPEAK_ZMM_KERNEL(avx512_int8_dot, avx512_vnni, u8_s8_dot, 14, 8,
                  "vpdpbusd %%zmm15, %%zmm14, %%zmm\\x");
CLPEAK_ZMM_KERNEL(avx512_int16_dot, avx512_vnni, s16_dot, 14, 8,
                  "vpdpwssd %%zmm15, %%zmm14, %%zmm\\x");
CLPEAK_ZMM_KERNEL(avx512_bf16_dot, avx512_bf16, bf16_dot, 14, 8,
                  "vdpbf16ps %%zmm15, %%zmm14, %%zmm\\x");
CLPEAK_ZMM_KERNEL(avx512_fp16, avx512_fp16, fp16_fused, 14, 8,
                  "vfmadd231ph %%zmm15, %%zmm14, %%zmm\\x");

// NOLINTNEXTLINE(modernize-avoid-c-arrays): see kernel_table.hpp
constexpr ArithmeticEntry arithmetic[] = {avx512_fp32,        avx512_fp64,      avx512_fp32_divide,
                                          avx512_fp64_divide, avx512_fp32_root, avx512_fp64_root,
                                          avx512_int32,       avx512_int8_dot,  avx512_int16_dot,
                                          avx512_bf16_dot,    avx512_fp16};
constexpr StreamTable streams = stream_table<Isa::avx512, 64, X86Moves>();

}  // namespace

constinit const KernelTable avx512_kernels{arithmetic, sizeof arithmetic / sizeof(ArithmeticEntry),
                                           streams.entries, streams.count};

}  // namespace clpeak::cpu
