// Kernels for any processor, in the compiler's generic vectors.
#include <utility>

#include "cpu/stream_loops.hpp"

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would be inline code shared between files.
namespace clpeak::cpu {
namespace {

// Wider than 16 only in a build for the host alone.
#if defined(__AVX512F__)
constexpr uint32_t width = 64;
#elif defined(__AVX2__)
constexpr uint32_t width = 32;
#else
constexpr uint32_t width = 16;
#endif

float root_of(float x) {
  return __builtin_sqrtf(x);
}
double root_of(double x) {
  return __builtin_sqrt(x);
}

template <Step Kind, class Value>
[[gnu::always_inline]] inline Value step(Value x, Value a, Value b) {
  if constexpr (Kind == Step::quotient) {
    x = a / x + b;
    __asm__ volatile("" : "+r"(x));
    return x;
  } else if constexpr (Kind == Step::root) {
#pragma GCC unroll 16
    for (size_t lane = 0; lane < sizeof x / sizeof x[0]; ++lane) {
      x[lane] = root_of(x[lane]);
    }
    return kept(kept(x) * a);
  } else {
    return kept(Kind == Step::scale ? x * a + b : x / a);
  }
}

// A fold gives each chain a constant index, so that it lives in a register.
template <Step Kind, class Value, uint32_t Rounds, size_t... Chain>
void loop(const void* in, void* out, uint64_t trips) {
  const auto* given = static_cast<const Value*>(in);
  const Value a = given[0];
  const Value b = given[1];
  Value x[] = {given[2 + Chain]...};
  for (; trips != 0; --trips) {
#pragma GCC unroll 8
    for (uint32_t round = 0; round < Rounds; ++round) {
      ((x[Chain] = step<Kind>(x[Chain], a, b)), ...);
    }
  }
  ((static_cast<Value*>(out)[Chain] = x[Chain]), ...);
}

template <const Form& Of, class Value, uint32_t Rounds, size_t... Chain>
constexpr ArithmeticEntry entry(std::index_sequence<Chain...> /*chains*/) {
  return {Isa::portable,
          Of,
          sizeof(Value),
          sizeof...(Chain),
          1,
          Rounds,
          loop<Of.step, Value, Rounds, Chain...>};
}

using Floats = VectorOf<float, width>::Type;
using Doubles = VectorOf<double, width>::Type;
using Integers = VectorOf<uint32_t, width>::Type;
constexpr std::make_index_sequence<14> many;
constexpr std::make_index_sequence<6> few;

constexpr ArithmeticEntry portable_arithmetic[] = {
    entry<forms::fp32_scaled, Floats, 8>(many),   entry<forms::fp64_scaled, Doubles, 8>(many),
    entry<forms::int32_scaled, Integers, 8>(few), entry<forms::fp32_divide, Floats, 2>(few),
    entry<forms::fp64_divide, Doubles, 2>(few),   entry<forms::fp32_root, Floats, 2>(few),
    entry<forms::fp64_root, Doubles, 2>(few),     entry<forms::int64_divide, uint64_t, 2>(few)};

constexpr StreamTable streams = stream_table<Isa::portable, width, PlainMoves>();

}  // namespace

constinit const KernelTable portable_kernels{portable_arithmetic,
                                             sizeof portable_arithmetic / sizeof(ArithmeticEntry),
                                             streams.entries, streams.count};

}  // namespace clpeak::cpu
// NOLINTEND(modernize-avoid-c-arrays)
