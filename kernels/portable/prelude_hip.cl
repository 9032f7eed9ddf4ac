// What the portable bodies need from their API, in HIP. It takes clang's built-ins alone, so that no
// header and no device library of ROCm's is needed.

#ifndef __global__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#endif

#define GROUP_SIZE 256u
#define KERNEL \
  extern "C" __global__ __attribute__((amdgpu_flat_work_group_size(256, 256))) void KERNEL_NAME
#define GIVEN uint
#define RESTRICT __restrict__
#define GLOBAL
#define LOCAL __shared__
#define BARRIER                                          \
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"); \
  __builtin_amdgcn_s_barrier();                          \
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup")
// Without the address space, such loads would be flat ones, which take longer.
#define PAST_L1 volatile __attribute__((address_space(1)))
#define FUNCTION static __device__ inline __attribute__((always_inline))
#define UNROLLED _Pragma("unroll")
#define NOT_UNROLLED _Pragma("unroll 1")

#define LOCAL_ITEM __builtin_amdgcn_workitem_id_x()
#define GROUP __builtin_amdgcn_workgroup_id_x()
#define ITEM (GROUP * GROUP_SIZE + LOCAL_ITEM)

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long long ulong;
typedef decltype(sizeof 0) size_t;
typedef _Float16 half;
template <class Scalar, int lanes>
using vector_of = Scalar __attribute__((ext_vector_type(lanes)));
typedef vector_of<uint, 2> uint2;
#if LANES == 1
#define VECTOR(scalar) scalar
#else
#define VECTOR(scalar) vector_of<scalar, LANES>
#endif

#define as_float(bits) __builtin_bit_cast(float, (uint)(bits))
#define as_half(bits) __builtin_bit_cast(half, (ushort)(bits))
#define widen_fp16(bits) ((float)as_half(bits))
#define DOUBLE_OF(low, high) __builtin_bit_cast(double, (ulong)(high) << 32 | (low))
#define fma __builtin_elementwise_fma

// The compiler finds its 24-bit instruction behind these shifts.
#define LOW_24(x) ((VECTOR(uint))((VECTOR(int))((VECTOR(uint))(x) << 8) >> 8))
#define mad24(x, y, z) ((VECTOR(int))(LOW_24(x) * LOW_24(y) + (VECTOR(uint))(z)))

#if DOT_HAS_SIGNS
#define DOT_ADD(x, y, z) __builtin_amdgcn_sudot4(true, x, true, y, z, false)
#else
#define DOT_ADD(x, y, z) __builtin_amdgcn_sdot4(x, y, z, false)
#endif

// A texture object points to the image's descriptor.
#define IMAGE const vector_of<int, 8>* RESTRICT
__device__ vector_of<float, 4> load_texel(int channels, uint x, uint y, vector_of<int, 8> descriptor,
                                          int faults, int caching)
    __asm("llvm.amdgcn.image.load.2d.v4f32.i32");
#define READ_TEXEL(image, x, y) __builtin_bit_cast(words_t, load_texel(15, x, y, *(image), 0, 0))

#define HAS_STOPWATCH 0
#define read_stopwatch() uint2(0)
