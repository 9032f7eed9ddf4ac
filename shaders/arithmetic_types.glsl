// For the type that TYPE_<name> picks:
//   lane_t, cell_t      one value, and a vector of them
//   FROM_SEED(seed)     a lane from its seed
//   OPERAND(low, high)  a lane, or a whole vector, from an operand's bits
//   WORD(lane)          what a lane adds to the checksum
//   multiply_add        on vectors

#if defined(TYPE_fp16)
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#define lane_t float16_t
#define cell_t BY_LANES(float16_t, f16vec2, f16vec4)
#elif defined(TYPE_fp64)
#define lane_t double
#define cell_t BY_LANES(double, dvec2, dvec4)
#elif defined(TYPE_int8)
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
#define lane_t uint8_t
#define cell_t BY_LANES(uint8_t, u8vec2, u8vec4)
#define INTEGER
#elif defined(TYPE_int16)
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
#define lane_t uint16_t
#define cell_t BY_LANES(uint16_t, u16vec2, u16vec4)
#define INTEGER
#elif defined(TYPE_int64)
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#define lane_t uint64_t
#define cell_t BY_LANES(uint64_t, u64vec2, u64vec4)
#define INTEGER
#elif defined(TYPE_int32) || defined(TYPE_int8_dot)
#define lane_t uint
#define cell_t words_t
#define INTEGER
#else
#define lane_t float
#define cell_t BY_LANES(float, vec2, vec4)
#endif

#if defined(TYPE_int64)
#define OPERAND(low, high) (uint64_t(high) << 32 | uint64_t(low))
#define WORD(lane) uint((lane) ^ (lane) >> 32)
#elif defined(INTEGER)
#define OPERAND(low, high) lane_t(low)
#define WORD(lane) uint(lane)
#else
#define WORD(lane) uint(int(lane_t(4) * (lane)))
#if defined(TYPE_fp16)
#define OPERAND(low, high) unpackFloat2x16(low).BY_LANES(x, xy, xyxy)
#elif defined(TYPE_fp64)
#define OPERAND(low, high) packDouble2x32(uvec2(low, high))
#else
#define OPERAND(low, high) uintBitsToFloat(low)
#endif
#endif

// Between trips fp16 pairs rest in words: NVIDIA's compiler would split and rejoin them each time.
#if defined(TYPE_fp16) && LANES == 2
#define resting_t uint
#define REST(cell) packFloat2x16(cell)
#define WAKE(words) unpackFloat2x16(words)
#elif defined(TYPE_fp16) && LANES == 4
#define resting_t uvec2
#define REST(cell) uvec2(packFloat2x16((cell).xy), packFloat2x16((cell).zw))
#define WAKE(words) cell_t(unpackFloat2x16((words).x), unpackFloat2x16((words).y))
#else
#define resting_t cell_t
#define REST(cell) (cell)
#define WAKE(cell) (cell)
#endif

#if defined(TYPE_mixed)
#define FROM_SEED(seed) unpackHalf2x16(uint(seed)).x
#elif defined(TYPE_bf16)
#define FROM_SEED(seed) uintBitsToFloat(uint(seed) << 16)
#else
#define FROM_SEED(seed) lane_t(seed)
#endif

#if defined(TYPE_int8_dot)
// OpSDot by number, since older compilers have no name for it. The last operand says "packed 4x8".
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(extensions = ["SPV_KHR_integer_dot_product"], capabilities = [6018, 6019], id = 4450)
uint signed_dot(uint x, uint y, spirv_literal int format);

cell_t multiply_add(cell_t x, cell_t y, cell_t z) {
  [[unroll]] for (int lane = 0; lane < LANES; ++lane) {
    LANE(z, lane) += signed_dot(LANE(x, lane), LANE(y, lane), 0);
  }
  return z;
}
#elif defined(INTEGER)
cell_t multiply_add(cell_t x, cell_t y, cell_t z) { return x * y + z; }
#else
// Precise, so that no compiler splits it to hoist or regroup the products.
cell_t multiply_add(cell_t x, cell_t y, cell_t z) {
  precise cell_t result = fma(x, y, z);
  return result;
}
#endif
