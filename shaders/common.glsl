// What every shader starts with. The build sets the macros in a shader's file name; the library
// sets the specialisation constants, in the order of lib/gpu/kernel_constants.cpp.

#extension GL_EXT_control_flow_attributes : require
#if STOPWATCH
#extension GL_ARB_shader_clock : require
#extension GL_EXT_shader_realtime_clock : require
#endif

layout(local_size_x_id = 0) in;

// Core cycles in x and nanoseconds in y. Only NVIDIA's clocks are known to count in these units.
uvec2 read_stopwatch() {
#if STOPWATCH
  const uint nanoseconds = clockRealtime2x32EXT().x;
  return uvec2(clock2x32ARB().x, nanoseconds);
#else
  return uvec2(0);
#endif
}

#if LANES == 1
#define LANE(vector, lane) (vector)
#define BY_LANES(one, two, four) one
#else
#define LANE(vector, lane) (vector)[lane]
#if LANES == 2
#define BY_LANES(one, two, four) two
#else
#define BY_LANES(one, two, four) four
#endif
#endif

#define words_t BY_LANES(uint, uvec2, uvec4)

// As in lib/specs/scramble.hpp.
words_t scramble(words_t index, uint key) {
  const words_t spread = (index + key) * 0x9e3779b1u;
  return (spread ^ spread >> 15) * 0x85ebca77u;
}
