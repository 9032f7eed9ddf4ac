// The streaming loops that every instruction set's file compiles at its own width. They have
// internal linkage and call nothing from a library, so each file keeps its own copy.
#pragma once

#include "cpu/kernel_table.hpp"
#include "cpu/vector_of.hpp"

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would be inline code shared between files.
namespace clpeak::cpu {
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

// Stores has `stream(Words*, Words)`, a store past the caches, and `fence()` to finish those.
template <Isa Set, uint32_t Bytes, class Stores>
struct Streams {
  using Words = typename VectorOf<uint32_t, Bytes>::Type;
  static constexpr size_t lanes = Bytes / 4;
  static constexpr size_t in_a_step = stream_step_words / lanes;

  static constexpr size_t prefetch_distance = 2048;

  struct Cursor {
    Words* out;
    const Words* a;
    const Words* b;
  };

  // Visits every pair of vectors once, a step at a time. A step takes its share from each of
  // `Runs` equal parts in turn, as several runs keep more of the hardware's prefetchers busy.
  template <size_t Runs, class Visit>
  [[gnu::always_inline]] static void walk(const StreamPass& pass, Visit visit) {
    constexpr size_t share = in_a_step / Runs;
    const size_t run_length = pass.words / lanes / Runs;
    Cursor at{reinterpret_cast<Words*>(pass.out), reinterpret_cast<const Words*>(pass.a),
              reinterpret_cast<const Words*>(pass.b)};
    for (const Words* end = at.a + run_length; at.a != end;) {
#pragma GCC unroll 16
      for (size_t place = 0; place < in_a_step; place += 2) {
        visit(at, place / share * run_length + place % share, place / 2);
      }
      at = {at.out + share, at.a + share, at.b + share};
      // Keeps the addresses simple, and one pass from being taken for another.
      __asm__ volatile("" : "+r"(at.out), "+r"(at.a), "+r"(at.b));
    }
  }

  template <size_t Runs, bool Prefetches = false>
  static uint32_t read(const StreamPass& given) {
    const StreamPass pass = given;
    Words sums[4] = {};
    for (uint64_t left = pass.passes; left != 0; --left) {
#pragma GCC unroll 4
      for (Words& sum : sums) {
        sum += sum;
      }
      walk<Runs>(pass, [&](const Cursor& at, size_t place, size_t pair) {
        if (Prefetches && pair * 2 * Bytes % 64 == 0) {
          for (size_t line = 0; line < size_t{2} * Bytes; line += 64) {
            __builtin_prefetch(at.a + place + (prefetch_distance + line) / Bytes, 0, 2);
          }
        }
        sums[pair % 4] = kept(sums[pair % 4] ^ at.a[place] ^ at.a[place + 1]);
      });
    }
    const Words all = sums[0] ^ sums[1] ^ sums[2] ^ sums[3];
    uint32_t answer = 0;
    for (size_t lane = 0; lane < lanes; ++lane) {
      answer ^= all[lane];
    }
    return answer;
  }

  template <bool Streaming, size_t Runs, class Make>
  [[gnu::always_inline]] static uint32_t store_all(const StreamPass& given, Make make) {
    const StreamPass pass = given;
    for (uint64_t left = pass.passes; left != 0; --left) {
      walk<Runs>(pass, [&](const Cursor& at, size_t place, size_t pair) {
        const Words first = make(at, place, pair == 0);
        const Words second = make(at, place + 1, false);
        if constexpr (Streaming) {
          Stores::stream(at.out + place, first);
          Stores::stream(at.out + place + 1, second);
        } else {
          // Volatile keeps them in order, and the loop from becoming a call to memcpy.
          volatile Words* out = at.out;
          out[place] = first;
          out[place + 1] = second;
        }
      });
    }
    if constexpr (Streaming) {
      Stores::fence();
    }
    return 0;
  }

  template <bool Streaming>
  static uint32_t write(const StreamPass& pass) {
    Words value = Words{} + (pass.first - 1);
    return store_all<Streaming, 1>(pass, [&](const Cursor&, size_t, bool starts_a_step) {
      return value += starts_a_step ? 1U : 0U;
    });
  }

  template <bool Streaming, size_t Runs>
  static uint32_t copy(const StreamPass& pass) {
    return store_all<Streaming, Runs>(
        pass, [](const Cursor& at, size_t place, bool) { return at.a[place]; });
  }

  template <bool Streaming, size_t Runs>
  static uint32_t triad(const StreamPass& pass) {
    return store_all<Streaming, Runs>(
        pass, [](const Cursor& at, size_t place, bool) { return at.a[place] + 3 * at.b[place]; });
  }

  // Those with streaming stores come last, for an instruction set that has none to leave out.
  static constexpr size_t count_without_streaming = 8;
  static constexpr StreamEntry entries[] = {
      {Set, "read", "one_run", 1, read<1>},
      {Set, "read", "four_runs", 3, read<4>},
      {Set, "read", "four_runs_prefetched", 3, read<4, true>},
      {Set, "write", "cached", 1, write<false>},
      {Set, "copy", "cached", 1, copy<false, 1>},
      {Set, "copy", "cached_two_runs", 3, copy<false, 2>},
      {Set, "triad", "cached", 4, triad<false, 1>},
      {Set, "triad", "cached_two_runs", 4, triad<false, 2>},
      {Set, "write", "streaming", 4, write<true>},
      {Set, "copy", "streaming", 4, copy<true, 1>},
      {Set, "copy", "streaming_four_runs", 4, copy<true, 4>},
      {Set, "triad", "streaming", 4, triad<true, 1>},
      {Set, "triad", "streaming_two_runs", 4, triad<true, 2>},
  };
  static constexpr size_t count = sizeof entries / sizeof entries[0];
};

struct CachedStores {
  template <class Words>
  static void stream(Words* to, Words value) {
    *to = value;
  }
  static void fence() {}
};

}  // namespace
}  // namespace clpeak::cpu
// NOLINTEND(modernize-avoid-c-arrays)
