#include "tuning/gemm/sets.hpp"

#include <algorithm>
#include <bit>

#include "model/gemm/cpu_cost.hpp"

namespace clpeak::tuning {
namespace {

using gemm::Tile;

// Multiply-adds in the unrolled loop. More overflow a GPU's instruction cache.
constexpr uint32_t longest_loop = 1024;
constexpr uint32_t most_bytes_of_sums = 256;
// The direct kernel is compiled eight times over.
constexpr uint32_t most_bytes_of_direct_sums = 128;

// Neighbouring work-items run down m, where the result is contiguous. That side gets the more of
// them, short of leaving fewer than eight across, or making each one's own rectangle over four
// times as wide as it is high.
uint32_t threads_down(const Tile& tile) {
  const auto down_for = [&](uint32_t aspect) {
    return 1U << (std::bit_width(std::max(aspect * tile.threads * tile.m / tile.n, 1U)) - 1) / 2;
  };
  const uint32_t down = std::max(down_for(2), std::min(down_for(4), tile.threads / 8));
  return std::clamp(down, std::max(tile.threads / tile.n, 1U), std::min(tile.m, tile.threads));
}

// Compilers for CPUs keep a power of two of rows in registers most reliably.
gemm::RegisterTile sums_on_a_cpu(const gemm::Machine& machine) {
  const auto [m, n] = gemm::register_tile(machine);
  return {std::min(m, 32U), std::bit_floor(n)};
}

}  // namespace

uint32_t GemmSets::elements_in_a_load() const {
  return std::clamp(static_cast<uint32_t>(16 / machine_.element_bytes), 1U, 4U);
}

// Vectors of complex floats are structs, and gain nothing on a CPU.
bool GemmSets::has_vectors() const {
  return !is_complex_ || machine_.element_bytes > 8;
}

std::vector<Tile> GemmSets::through_a_scratchpad(Route route) const {
  const bool is_direct = route == Route::direct;
  const auto subgroup = static_cast<uint32_t>(machine_.subgroup);
  std::vector<Tile> tiles;
  const auto consider = [&](uint32_t m, uint32_t n, uint32_t k) {
    // These kernels wait at every step, so each of a unit's four schedulers gets a subgroup
    // wherever the tile has the work for it.
    const uint32_t most =
        std::bit_floor(static_cast<uint32_t>(std::min(256.0, machine_.most_threads)));
    const uint32_t fewest = std::clamp(m * n / 16, (is_direct ? 1 : 2) * subgroup, 4 * subgroup);
    for (uint32_t threads = std::min(fewest, most); threads <= most; threads *= 2) {
      const Tile tile{m, n, k, threads};
      const uint32_t sums = m * n / threads;
      const bool suits =
          is_direct
              ? sums >= 1 && sums * std::max(machine_.sum_bytes, 4.0) <= most_bytes_of_direct_sums
              : sums >= 4 && sums * std::max(machine_.sum_bytes, 4.0) <= most_bytes_of_sums &&
                    threads <= k * std::min(m, n);
      // The direct kernel pads its rows.
      const double bytes = gemm::scratchpad_bytes_of(machine_, tile) +
                           (is_direct ? 2 * k * machine_.element_bytes : 0);
      if (suits && bytes < machine_.group_scratchpad_bytes &&
          gemm::fits_the_registers(machine_, tile)) {
        tiles.push_back(tile);
      }
    }
  };
  for (const uint32_t m : {128, 64, 32, 16, 8}) {
    if (is_direct) {
      consider(m, m, m);
    }
    for (uint32_t n = 128; !is_direct && m >= 16 && n >= 16; n /= 2) {
      const size_t before = tiles.size();
      consider(m, n, 32);
      if (tiles.size() == before) {
        consider(m, n, 16);
      }
      // Longer steps wait less often for memory, which pays where there are few work-groups.
      for (uint32_t k = 64; k <= 256; k *= 2) {
        consider(m, n, k);
      }
    }
  }
  return tiles.empty() ? std::vector<Tile>{{16, 16, 16, 64}} : tiles;
}

// Few, as each takes a driver for the CPU seconds to compile. The first suits large matrices.
std::vector<Tile> GemmSets::on_a_cpu(Route route) const {
  const bool is_direct = route == Route::direct;
  if (style_ == Style::vectorised) {  // a subgroup's lanes run down m, with a row of sums in each
    return is_direct ? std::vector<Tile>{{32, 32, 32, 64}}
                     : std::vector<Tile>{{64, 64, 32, 256, 0}, {32, 16, 32, 64, 0}};
  }
  if (is_direct) {  // more sums for a work-item run faster, but take PoCL minutes to compile
    return {{16, 16, 16, is_complex_ ? 64U : 16U}};
  }
  if (!has_vectors()) {
    return {{32, 32, 32, 128}};
  }
  // Packed blocks of many register tiles; or two of them, fed straight from the caches.
  const auto [m, n] = sums_on_a_cpu(machine_);
  return {{4 * m, 64, 64, 64}, {m, 2 * n, 16, 2, 0}};
}

std::vector<Tile> GemmSets::tiles(Route route) const {
  return style_ == Style::scratchpad ? through_a_scratchpad(route) : on_a_cpu(route);
}

Parameters GemmSets::indirect_set(const Tile& tile) const {
  uint32_t down = threads_down(tile);
  uint32_t vector_m = elements_in_a_load();
  uint32_t vector_n = vector_m;
  const uint32_t products = tile.m * tile.n / tile.threads * (is_complex_ ? 4 : 1);
  uint32_t unrolled = std::clamp(longest_loop / products, 2U, tile.k / 2);
  if (style_ == Style::vectorised) {
    down = 32;
    vector_m = 1;
    vector_n = 8;
    unrolled = 2;
  } else if (style_ == Style::looped && !has_vectors()) {
    vector_m = vector_n = 1;
    unrolled = 2;
  } else if (style_ == Style::looped) {
    const uint32_t rows = sums_on_a_cpu(machine_).m;
    down = tile.m / rows;
    vector_m = rows / 2;
    vector_n = tile.n * down / tile.threads;
    unrolled = tile.stages > 0 ? 4 : 1;
  }
  // So that neighbouring work-items read neighbouring banks of the scratchpad.
  const uint32_t interleaves = style_ == Style::scratchpad ? 1 : 0;
  return set_of(kernel_of(Route::indirect).parameters,
                {0, 1, tile.k, unrolled, 1, down, tile.m, 1, tile.threads / down, tile.n,
                 tile.stages, tile.stages, interleaves, interleaves, vector_m, vector_n});
}

Parameters GemmSets::direct_set(const Tile& tile) const {
  const bool is_looped = style_ == Style::looped && !is_complex_;
  // Here a work-item's rows are adjacent, so fewer work-items down m store longer runs.
  // But a run that is longer than one wide load makes them clash in the scratchpad.
  const uint32_t down =
      std::max(1U << (std::bit_width(tile.threads) - 1) / 2,
               style_ == Style::scratchpad ? std::min(tile.m / 4, tile.threads) : 1);
  const uint32_t vector = style_ == Style::scratchpad ? elements_in_a_load() : is_looped ? 4 : 1;
  const uint32_t unrolled = style_ == Style::scratchpad ? 8 : 2;
  return set_of(kernel_of(Route::direct).parameters,
                {unrolled, 1, down, 1, tile.threads / down, 1, 1, vector, vector, tile.m});
}

Parameters GemmSets::set_for(Route route, const Tile& tile) const {
  Parameters set = route == Route::direct ? direct_set(tile) : indirect_set(tile);
  kernel_of(route).settle(set);
  return set;
}

}  // namespace clpeak::tuning
