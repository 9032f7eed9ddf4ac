// For the type that TYPE_<name> picks:
//   lane_t                    one value
//   cell_t                    what one step works on: CELL_LANES values
//   FROM_SEED(seed)           a lane from its seed
//   OPERAND(low, high, lane)  a lane from an operand's bits
//   STEP(x, y, z)             x * y + z on cells
//   WORD(lane)                what a lane adds to the checksum

#define COUPLED 0
#define INDEPENDENT 1
#define SCALED 2

#define HALF_OF(word, lane) ((ushort)((word) >> 16 * ((lane) % 2)))
#define FLOAT_WORD(value) ((uint)(int)(4 * (value)))

#if ROUTE_PTX && (TYPE_fp16 || TYPE_bf16_fma)
// The compiler has no such type, so its bits travel in integers.
#if TYPE_fp16
#define NARROW "f16"
#define WORD(lane) FLOAT_WORD(widen_fp16(lane))
#else
#define NARROW "bf16"
#define WORD(lane) FLOAT_WORD(as_float((uint)(lane) << 16))
#endif
typedef ushort lane_t;
FUNCTION lane_t narrow(float value) {
  lane_t bits;
  __asm__("cvt.rn." NARROW ".f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
}
#if LANES == 1
#define CELL_LANES 1
typedef ushort cell_t;
FUNCTION cell_t multiply_add(cell_t x, cell_t y, cell_t z) {
  __asm__("fma.rn." NARROW " %0, %1, %2, %3;" : "=h"(z) : "h"(x), "h"(y), "h"(z));
  return z;
}
#else
#define CELL_LANES 2
typedef uint cell_t;
FUNCTION cell_t multiply_add(cell_t x, cell_t y, cell_t z) {
  __asm__("fma.rn." NARROW "x2 %0, %1, %2, %3;" : "=r"(z) : "r"(x), "r"(y), "r"(z));
  return z;
}
#endif
#define STEP multiply_add
#define FROM_SEED(seed) narrow((float)(seed))
#define OPERAND(low, high, lane) HALF_OF(low, lane)

#elif TYPE_int8_dot
#define CELL_LANES 1
typedef uint lane_t;
typedef uint cell_t;
FUNCTION cell_t multiply_add(cell_t x, cell_t y, cell_t z) {
#if ROUTE_PTX
  __asm__("dp4a.s32.s32 %0, %1, %2, %3;" : "=r"(z) : "r"(x), "r"(y), "r"(z));
  return z;
#else
  return DOT_ADD(x, y, z);
#endif
}
#define STEP multiply_add
#define FROM_SEED(seed) ((lane_t)(seed))
#define OPERAND(low, high, lane) (low)
#define WORD(lane) (lane)

#elif TYPE_int8 || TYPE_int16 || TYPE_int24 || TYPE_int32 || TYPE_int64
// Unsigned where it wraps, since signed overflow is undefined.
#if TYPE_int8
#define SCALAR uchar
#elif TYPE_int16
#define SCALAR ushort
#elif TYPE_int24
#define SCALAR int
#elif TYPE_int32
#define SCALAR uint
#else
#define SCALAR ulong
#endif
#define CELL_LANES LANES
typedef SCALAR lane_t;
typedef VECTOR(SCALAR) cell_t;
#if TYPE_int24
#define STEP(x, y, z) mad24(x, y, z)
#elif LANES == 1 && !TYPE_int64
#define STEP(x, y, z) ((cell_t)((uint)(x) * (y) + (z)))  // scalars would be promoted to int
#else
#define STEP(x, y, z) ((x) * (y) + (z))
#endif
#define FROM_SEED(seed) ((lane_t)(seed))
#if TYPE_int64
#define OPERAND(low, high, lane) ((ulong)(high) << 32 | (low))
#define WORD(lane) ((uint)((lane) ^ (lane) >> 32))
#else
#define OPERAND(low, high, lane) ((lane_t)(low))
#define WORD(lane) ((uint)(lane))
#endif

#else
#if TYPE_fp16
#define SCALAR half
#elif TYPE_fp64
#define SCALAR double
#else
#define SCALAR float
#endif
#define CELL_LANES LANES
typedef SCALAR lane_t;
typedef VECTOR(SCALAR) cell_t;
// Some devices emulate fma() and others leave a * b + c unfused, so the shapes differ in that too.
#if RECURRENCE == INDEPENDENT
#define STEP(x, y, z) ((x) * (y) + (z))
#else
#define STEP(x, y, z) fma(x, y, z)
#endif
#if TYPE_mixed
#define FROM_SEED(seed) widen_fp16(seed)
#elif TYPE_bf16
#define FROM_SEED(seed) as_float((uint)(seed) << 16)
#else
#define FROM_SEED(seed) ((lane_t)(seed))
#endif
#if TYPE_fp16
#define OPERAND(low, high, lane) as_half(HALF_OF(low, lane))
#elif TYPE_fp64
#define OPERAND(low, high, lane) DOUBLE_OF(low, high)
#else
#define OPERAND(low, high, lane) as_float(low)
#endif
#define WORD(lane) FLOAT_WORD(lane)
#endif
