// What the portable bodies need from their API, in OpenCL C.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#define KERNEL __kernel void KERNEL_NAME
#define GIVEN uint
#define RESTRICT restrict
#define GLOBAL __global
#define LOCAL __local
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)
#define PAST_L1 volatile  // GPUs' first-level caches are not coherent, so such loads skip them
#define IMAGE __read_only image2d_t
#define READ_TEXEL(image, x, y) read_imageui(image, (int2)((int)(x), (int)(y)))
#define FUNCTION static inline __attribute__((always_inline))
#define UNROLLED _Pragma("unroll")
#define NOT_UNROLLED _Pragma("unroll 1")

#define ITEM ((uint)get_global_id(0))
#define LOCAL_ITEM ((uint)get_local_id(0))
#define GROUP ((uint)get_group_id(0))
#define GROUP_SIZE ((uint)get_local_size(0))

#define DOUBLE_OF(low, high) as_double((uint2)(low, high))
#if ARM_DOT
#pragma OPENCL EXTENSION cl_arm_integer_dot_product_accumulate_int8 : enable
#define DOT_ADD(x, y, z) as_uint(arm_dot_acc(as_char4(x), as_char4(y), as_int(z)))
#elif SATURATING_DOT
// No sum of a checked run reaches the limit, so the answer is that of the wrapping form.
#define DOT_ADD(x, y, z) as_uint(dot_acc_sat_4x8packed_ss_int(x, y, as_int(z)))
#else
#define DOT_ADD(x, y, z) (as_uint(dot_4x8packed_ss_int(x, y)) + (z))
#endif

#define PASTE_EXPANDED(a, b) a##b
#define PASTE(a, b) PASTE_EXPANDED(a, b)
#if LANES == 1
#define VECTOR(scalar) scalar
#else
#define VECTOR(scalar) PASTE(scalar, LANES)
#endif

FUNCTION float widen_fp16(uint bits) {
  const ushort narrow = (ushort)bits;
  return vload_half(0, (const half*)&narrow);
}

// Core cycles in x and nanoseconds in y. Only NVIDIA's compiler offers them.
#define HAS_STOPWATCH INLINE_PTX
FUNCTION uint2 read_stopwatch(void) {
  uint cycles = 0;
  uint nanoseconds = 0;
#if INLINE_PTX
  __asm__ volatile("mov.u32 %0, %%globaltimer_lo;" : "=r"(nanoseconds) : : "memory");
  __asm__ volatile("mov.u32 %0, %%clock;" : "=r"(cycles) : : "memory");
#endif
  return (uint2)(cycles, nanoseconds);
}
