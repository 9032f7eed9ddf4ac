// The loops that every instruction set's file fills in with its own instructions. They have
// internal linkage and call nothing from a library, so each file keeps its own copy.
#pragma once

#include <utility>

#include "cpu/kernel_table.hpp"

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would be inline code shared between files.
namespace clpeak::cpu {
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

// A class of its own, as GCC drops a dependent vector size inside the template that declares it.
template <class Scalar, uint32_t Bytes>
struct VectorOf {
  using Type [[gnu::vector_size(Bytes)]] = Scalar;
};

// Isa has `multiply_add(x, factor, addend)` on vectors, and says how many `chains` cover its
// latency.
template <class Isa, class Scalar>
struct Arithmetic {
  using Vector = typename VectorOf<Scalar, Isa::vector_bytes>::Type;
  static constexpr uint32_t rounds = 8;

  // A fold gives each chain a constant index, so that it lives in a register.
  template <size_t... Chain>
  static void run_chains(void* values, Vector a, Vector b, uint64_t trips,
                         std::index_sequence<Chain...> /*chains*/) {
    auto* stored = static_cast<Vector*>(values);
    Vector x[] = {stored[Chain]...};
    for (; trips != 0; --trips) {
#pragma GCC unroll 8
      for (uint32_t pair = 0; pair < rounds / 2; ++pair) {
        ((x[Chain] = Isa::multiply_add(x[Chain], a, b)), ...);
        ((x[Chain] = Isa::multiply_add(x[Chain], b, a)), ...);
      }
    }
    ((stored[Chain] = x[Chain]), ...);
  }

  static void run(void* values, double a, double b, uint64_t trips) {
    run_chains(values, Vector{} + static_cast<Scalar>(a), Vector{} + static_cast<Scalar>(b), trips,
               std::make_index_sequence<Isa::chains>());
  }

  static constexpr ArithmeticEntry entry(const char* type) {
    return {type, Isa::vector_bytes / sizeof(Scalar), Isa::chains, rounds, run};
  }
};

// Isa has `stream(Words*, Words)`, a store past the caches, and `fence()` to finish those.
template <class Isa>
struct Streams {
  using Words = typename VectorOf<uint32_t, Isa::vector_bytes>::Type;
  static constexpr size_t lanes = Isa::vector_bytes / 4;
  static constexpr size_t in_a_line = 64 / Isa::vector_bytes;

  // Visits every vector, a cache line at a time from each of `Runs` equal parts in turn. Several
  // runs keep more of the hardware's prefetchers busy.
  template <size_t Runs, class Visit>
  [[gnu::always_inline]] static void walk(size_t words, Visit visit) {
    const size_t run_length = words / lanes / Runs;
    for (size_t line = 0; line < run_length; line += in_a_line) {
#pragma GCC unroll 16
      for (size_t step = 0; step < Runs * in_a_line; ++step) {
        visit(step / in_a_line * run_length + line + step % in_a_line);
      }
    }
  }

  template <bool Streaming, size_t Runs, class Make>
  [[gnu::always_inline]] static uint32_t store_all(uint32_t* out, size_t words, Make make) {
    auto* vectors = reinterpret_cast<Words*>(out);
    walk<Runs>(words, [&](size_t at) {
      Words value = make(at);
      __asm__ volatile("" : : "r"(at));  // keeps the loop from becoming a call to memcpy
      if constexpr (Streaming) {
        Isa::stream(vectors + at, value);
      } else {
        vectors[at] = value;
      }
    });
    if constexpr (Streaming) {
      Isa::fence();
    }
    return 0;
  }

  static Words load(const uint32_t* array, size_t at) {
    return reinterpret_cast<const Words*>(array)[at];
  }

  template <size_t Runs>
  static uint32_t read(uint32_t* /*out*/, const uint32_t* a, const uint32_t* /*b*/, size_t words,
                       uint32_t /*first*/) {
    Words sums{};
    walk<Runs>(words, [&](size_t at) { sums += load(a, at); });
    uint32_t sum = 0;
    for (size_t lane = 0; lane < lanes; ++lane) {
      sum += sums[lane];
    }
    return sum;
  }

  template <bool Streaming>
  static uint32_t write(uint32_t* out, const uint32_t* /*a*/, const uint32_t* /*b*/, size_t words,
                        uint32_t first) {
    Words next{};
    for (uint32_t lane = 0; lane < lanes; ++lane) {
      next[lane] = (first + lane) * write_multiplier;
    }
    return store_all<Streaming, 1>(out, words, [&](size_t /*at*/) {
      const Words value = next;
      next += static_cast<uint32_t>(lanes) * write_multiplier;
      return value;
    });
  }

  template <bool Streaming, size_t Runs>
  static uint32_t copy(uint32_t* out, const uint32_t* a, const uint32_t* /*b*/, size_t words,
                       uint32_t /*first*/) {
    return store_all<Streaming, Runs>(out, words, [&](size_t at) { return load(a, at); });
  }

  template <bool Streaming, size_t Runs>
  static uint32_t triad(uint32_t* out, const uint32_t* a, const uint32_t* b, size_t words,
                        uint32_t /*first*/) {
    return store_all<Streaming, Runs>(out, words,
                                      [&](size_t at) { return load(a, at) + 3 * load(b, at); });
  }

  // Those with streaming stores come last, for an instruction set that has none to leave out.
  static constexpr size_t count_without_streaming = 5;
  static constexpr StreamEntry entries[] = {
      {"read", "one_run", read<1>},           {"read", "four_runs", read<4>},
      {"write", "cached", write<false>},      {"copy", "cached", copy<false, 1>},
      {"triad", "cached", triad<false, 1>},   {"write", "streaming", write<true>},
      {"copy", "streaming", copy<true, 1>},   {"copy", "streaming_four_runs", copy<true, 4>},
      {"triad", "streaming", triad<true, 1>}, {"triad", "streaming_two_runs", triad<true, 2>},
  };
};

template <class Isa>
constexpr ArithmeticEntry floating_point_entries[] = {Arithmetic<Isa, float>::entry("fp32"),
                                                      Arithmetic<Isa, double>::entry("fp64")};

template <class Isa>
constexpr KernelTable make_table(const char* name) {
  constexpr size_t all_streams = sizeof Streams<Isa>::entries / sizeof(StreamEntry);
  return {name,
          Isa::vector_bytes,
          floating_point_entries<Isa>,
          sizeof floating_point_entries<Isa> / sizeof(ArithmeticEntry),
          Streams<Isa>::entries,
          Isa::has_streaming_stores ? all_streams : Streams<Isa>::count_without_streaming};
}

}  // namespace
}  // namespace clpeak::cpu
// NOLINTEND(modernize-avoid-c-arrays)
