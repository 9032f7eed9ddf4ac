// A kernel that reads one small tile over and over, described as data.
//
// Word w of the tile is scramble(w, key_a). In a trip, a work-item reads `accesses` vectors that
// lie `stride` apart, from a start that moves with the trip so that no load can be hoisted.
#pragma once

#include <cstdint>
#include <string>

namespace clpeak {

enum class TileHome {
  local,   // the scratchpad, which the kernel fills itself
  global,  // a buffer, small enough to stay in the first-level cache
};

struct CachedReadKernel {
  TileHome home = TileHome::local;
  uint32_t lanes = 4;
  uint32_t accesses = 32;

  static constexpr uint32_t starts = 256;
  // 128 bytes, so that a subgroup's vectors always begin a line and a row of banks.
  uint32_t stride() const { return 32 / lanes; }
  uint32_t tile_words() const { return (starts + accesses * stride()) * lanes; }
  uint32_t bytes_per_trip() const { return 4 * lanes * accesses; }
};

std::string name_of(const CachedReadKernel& kernel);

// The sum of all that the work-item at `local` in its group reads. Trips count down to 1, and
// the start is (local + 32 * trip) % starts.
uint32_t reference_sum(const CachedReadKernel& kernel, uint32_t local, uint32_t trips);

}  // namespace clpeak
