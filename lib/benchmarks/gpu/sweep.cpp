#include "benchmarks/gpu/sweep.hpp"

#include <algorithm>

namespace clpeak::gpu {

void in_short_launches(Session& session, uint32_t tiles, const TileLaunch& launch) {
  for (uint32_t done = 0, piece = 64; done < tiles;) {
    session.monitor().checkpoint();
    const uint32_t count = std::min({piece, tiles - done, session.adapter().max_groups});
    if (session.device().submit({launch(done, count)}).host < longest_batch / 8) {
      piece = 8 * count;
    }
    done += count;
  }
}

Timing sweep_tiles(Session& session, uint64_t count, uint64_t tile_bytes, uint32_t tiles,
                   uint64_t& next_byte, const TileLaunch& launch) {
  uint64_t tile = (next_byte + tile_bytes - 1) / tile_bytes;
  Commands launches;
  while (count > 0) {
    const auto piece =
        static_cast<uint32_t>(std::min<uint64_t>(count, session.adapter().max_groups));
    launches.emplace_back(launch(static_cast<uint32_t>(tile % tiles), piece));
    tile += piece;
    count -= piece;
  }
  next_byte = tile % tiles * tile_bytes;
  return session.device().submit(launches);
}

uint64_t most_tiles(const Session& session) {
  return uint64_t{64} * session.adapter().max_groups;
}

}  // namespace clpeak::gpu
