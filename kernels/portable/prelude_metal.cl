// What the portable bodies need from their API, in the Metal Shading Language. Buffers and scalars
// get their indices in the order of the arguments.

using namespace metal;

#define KERNEL(...)                                                             \
  kernel void KERNEL_NAME(__VA_ARGS__, uint ITEM [[thread_position_in_grid]],   \
                          uint LOCAL_ITEM [[thread_position_in_threadgroup]],   \
                          uint GROUP [[threadgroup_position_in_grid]],          \
                          uint GROUP_SIZE [[threads_per_threadgroup]])
#define GIVEN constant uint&
#define RESTRICT
#define GLOBAL device
#define LOCAL threadgroup
#define BARRIER threadgroup_barrier(mem_flags::mem_threadgroup)
#define PAST_L1 volatile
#define IMAGE texture2d<uint, access::read>
#define READ_TEXEL(image, x, y) (image).read(uint2{x, y})
#define FUNCTION static inline __attribute__((always_inline))
#define UNROLLED _Pragma("unroll")
#define NOT_UNROLLED _Pragma("unroll 1")

#if LANES == 1
#define VECTOR(scalar) scalar
#else
#define VECTOR(scalar) vec<scalar, LANES>
#endif

#define as_float(bits) as_type<float>((uint)(bits))
#define as_half(bits) as_type<half>((ushort)(bits))
#define widen_fp16(bits) ((float)as_half(bits))
#define mad24(x, y, z) ((x) * (y) + (z))

#define HAS_STOPWATCH 0
#define read_stopwatch() uint2(0)
