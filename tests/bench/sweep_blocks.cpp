// Scores the model's blocks for the example's CPU GEMM against a sweep of block sizes.
// Usage: clpeak_sweep_blocks MxNxK...
#include <cstdio>
#include <span>

#include "examples/blocked_gemm.hpp"

namespace {

using clpeak::Tile;

constexpr size_t finalists = 5;

std::vector<Tile> grid_around(const Tile& ours, const Product& product) {
  std::vector<Tile> grid;
  for (const uint32_t mc : {64, 128, 256, 512, 1024}) {
    for (const uint32_t kc : {128, 256, 384, 512, 768, 1024}) {
      for (const uint32_t nc : {512, 2048, 8192}) {
        // A block of over twice the matrix is the same as the one before it.
        if (mc / 2 < std::max<size_t>(product.m / ours.threads, 64) &&
            kc / 2 < std::max<size_t>(product.k, 128) &&
            nc / 4 < std::max<size_t>(product.n, 512)) {
          Tile& tile = grid.emplace_back(ours);
          tile.mc = static_cast<uint32_t>(rounded_up(mc, ours.mr));
          tile.nc = static_cast<uint32_t>(rounded_up(std::min<size_t>(nc, product.n), ours.nr));
          tile.kc = kc;
        }
      }
    }
  }
  return grid;
}

void time_in_turns(std::span<Tile> tiles, Product& product, double seconds) {
  std::vector<std::function<void()>> calls;
  for (const Tile& tile : tiles) {
    calls.push_back(blocked_gemm(product, tile));
  }
  const auto timings = clpeak::Context().time_in_turns(
      {.count = static_cast<uint32_t>(calls.size()),
       .on_run = [&](uint32_t one, uint64_t /*repeats*/) { calls[one](); },
       .most_repeats = 1,
       .time = clpeak::Seconds(seconds),
       .no_warm_up = true});
  for (size_t index = 0; index < tiles.size(); ++index) {
    tiles[index].time = timings[index].time;
  }
}

void score(const clpeak::Profile& cpu, const char* sizes) {
  const clpeak::GemmShape shape = clpeak::parse_gemm_shape(sizes);
  Product product{shape.m, shape.n, shape.k};
  std::ranges::fill(product.a, 0.3F);
  std::ranges::fill(product.b, 0.7F);
  const Tile ours = clpeak::tiles(cpu, shape)[0];
  std::vector<Tile> tiles = grid_around(ours, product);
  const size_t swept = tiles.size();
  for (Tile& tile : tiles) {
    time_in_turns({&tile, 1}, product, 0);
  }
  // The sweep's best were also its luckiest, so they are timed afresh, in turns with ours.
  std::ranges::sort(tiles, {}, &Tile::time);
  tiles.resize(std::min(tiles.size(), finalists));
  tiles.push_back(ours);
  time_in_turns(tiles, product, 3);
  const Tile best = *std::ranges::min_element(tiles.begin(), tiles.end() - 1, {}, &Tile::time);
  std::printf(
      "%-16s ours %4u %4u %4u  %.2f ms (predicted %.2f);  best of %zu %4u %4u %4u;  score %.3f\n",
      sizes, ours.mc, ours.nc, ours.kc, 1e3 * tiles.back().time.count(), 1e3 * ours.time.count(),
      swept, best.mc, best.nc, best.kc, best.time / tiles.back().time);
  std::fflush(stdout);
}

}  // namespace

int main(int count, char** words) try {
  const clpeak::Profile cpu = clpeak::Context().profile("cpu", {.fields = clpeak::tile_fields()});
  for (const char* sizes : std::span(words, static_cast<size_t>(count)).subspan(1)) {
    score(cpu, sizes);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
