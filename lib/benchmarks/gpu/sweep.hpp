// Launches over memory that is cut into tiles, one for each work-group.
#pragma once

#include <functional>

#include "benchmarks/gpu/session.hpp"

namespace clpeak::gpu {

using TileLaunch = std::function<Launch(uint32_t first_tile, uint32_t count)>;

// Covers all the tiles once, in pieces that grow while they stay short: the device may be slow.
void in_short_launches(Session& session, uint32_t tiles, const TileLaunch& launch);

// Times `count` tiles from `next_byte` on, wrapping at `tiles`, and moves `next_byte` past them,
// so that a short batch does not meet what the last one left in a cache.
Timing sweep_tiles(Session& session, uint64_t count, uint64_t tile_bytes, uint32_t tiles,
                   uint64_t& next_byte, const TileLaunch& launch);

// The most that sweep_tiles takes.
uint64_t most_tiles(const Session& session);

}  // namespace clpeak::gpu
