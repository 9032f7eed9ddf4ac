#include "model/gemm/ranking.hpp"

#include <algorithm>
#include <optional>

#include "model/gemm/cpu_cost.hpp"
#include "model/gemm/overlap.hpp"

namespace clpeak::gemm {
namespace {

constexpr double largest_scratchpad_bytes = 256 << 10;  // of any design

using Values = std::vector<uint32_t>;

// What is tried for each member of a tile.
struct Choices {
  Values m;
  Values n;
  Values k;
  Values threads;
  Values stages;
};

// From `least`, until one covers the matrix or reaches `most`.
Values doublings(double least, double most, uint64_t size) {
  Values values{static_cast<uint32_t>(least)};
  while (values.back() < size && 2.0 * values.back() <= most) {
    values.push_back(2 * values.back());
  }
  return values;
}

Choices choices_on_a_gpu(const Machine& machine, const Shape& shape) {
  // An engine's steps are longer, and so short in time that they need a deep pipeline. Other
  // kernels keep two stages, or none where the scratchpad is small.
  const bool has_engine = machine.has_matrix_engine;
  const double step_bytes = has_engine ? 64 : 32;
  const double threads = std::min((has_engine ? 4 : 2) * machine.subgroup, machine.most_threads);
  return {doublings(16, 256, 2 * shape.m), doublings(has_engine ? 32 : 16, 256, 2 * shape.n),
          doublings(step_bytes / machine.element_bytes, 4 * step_bytes / machine.element_bytes,
                    shape.k),
          doublings(threads, std::min(8 * machine.subgroup, machine.most_threads), UINT64_MAX),
          has_engine ? Values{2, 3, 4} : Values{1, 2}};
}

// Blocks from `least` to `most`, each of which cuts `size` into equal parts of whole `unit`s.
Values even_blocks(double size, double unit, double least, double most) {
  Values values;
  for (uint64_t step = 0; values.empty() || values.back() < size; ++step) {
    const double aim = least * std::exp2(static_cast<double>(step) / 2);
    if (aim > most) {
      break;
    }
    const auto block = static_cast<uint32_t>(unit * pieces_of(size / pieces_of(size, aim), unit));
    if (values.empty() || block != values.back()) {
      values.push_back(block);
    }
  }
  return values;
}

Choices choices_on_a_cpu(const Machine& machine, const Shape& shape) {
  const auto [mr, nr] = register_tile(machine);
  const auto m = static_cast<double>(shape.m);
  const double rows = pieces_of(m, pieces_of(machine.units, static_cast<double>(shape.batch)));
  const auto threads = static_cast<uint32_t>(machine.units);
  return {even_blocks(rows, mr, mr, 2048),
          even_blocks(static_cast<double>(shape.n), nr, 256, 8192),
          even_blocks(static_cast<double>(shape.k), 4, 64, 2048),
          {1, threads},
          {1}};
}

class Ranker {
 public:
  Ranker(const Machine& machine, const Shape& shape)
      : machine_(machine),
        shape_(shape),
        choices_((machine.is_cpu ? choices_on_a_cpu : choices_on_a_gpu)(machine, shape)) {}

  const Choices& choices() const { return choices_; }

  // The fastest tile that has the members of `given` which are not 0. A split of 0 is free too.
  std::optional<clpeak_tile> completed(const Tile& given) const {
    const auto tried = [](const uint32_t& value, const Values& values) {
      return value != 0 ? std::span(&value, 1) : std::span(values);
    };
    Tile best;
    double least = INFINITY;
    for (const uint32_t m : tried(given.m, choices_.m)) {
      for (const uint32_t n : tried(given.n, choices_.n)) {
        for (const uint32_t k : tried(given.k, choices_.k)) {
          for (const uint32_t threads : tried(given.threads, choices_.threads)) {
            for (const uint32_t stages : tried(given.stages, choices_.stages)) {
              try_splits({m, n, k, threads, stages, given.split}, best, least);
            }
          }
        }
      }
    }
    return best.m != 0 ? std::optional(view_of(best, least)) : std::nullopt;
  }

 private:
  bool can_run(const Tile& tile) const {
    return machine_.is_cpu ||
           (tile.threads <= machine_.most_threads &&
            scratchpad_bytes_of(machine_, tile) <= machine_.group_scratchpad_bytes);
  }

  // A split helps only while it gives idle units work, and leaves each part several steps.
  bool can_split_further(const Tile& tile) const {
    const double groups = pieces_of(static_cast<double>(shape_.m), tile.m) *
                          pieces_of(static_cast<double>(shape_.n), tile.n) *
                          static_cast<double>(shape_.batch) * tile.split;
    return !machine_.is_cpu && groups < machine_.units &&
           uint64_t{8} * tile.split * tile.k <= shape_.k;
  }

  void try_splits(Tile tile, Tile& best, double& least) const {
    const bool is_free = tile.split == 0;
    tile.split = std::max(tile.split, 1U);
    for (bool goes_on = can_run(tile); goes_on; tile.split *= 2) {
      const double seconds = (machine_.is_cpu ? cpu_seconds : gpu_seconds)(machine_, shape_, tile);
      if (seconds < least) {
        least = seconds;
        best = tile;
      }
      goes_on = is_free && can_split_further(tile);
    }
  }

  clpeak_tile view_of(const Tile& tile, double seconds) const {
    clpeak_tile view{sizeof view, tile.m,     tile.n, tile.k, tile.threads,
                     tile.stages, tile.split, 0,      seconds};
    if (machine_.is_cpu) {
      const RegisterTile in_registers = register_tile(machine_);
      view.mr = in_registers.m;
      view.nr = in_registers.n;
      view.mc = tile.m;
      view.nc = tile.n;
      view.kc = tile.k;
    }
    return view;
  }

  const Machine& machine_;
  Shape shape_;
  Choices choices_;
};

std::vector<clpeak_tile> by_time(std::vector<clpeak_tile> tiles) {
  std::ranges::stable_sort(tiles, {}, &clpeak_tile::seconds);
  return tiles;
}

}  // namespace

std::vector<clpeak_tile> best_tiles(const Machine& machine, const Shape& shape, bool may_split,
                                    size_t limit) {
  const Ranker ranker(machine, shape);
  std::vector<clpeak_tile> tiles;
  for (const uint32_t m : ranker.choices().m) {
    for (const uint32_t n : ranker.choices().n) {
      for (const uint32_t k : ranker.choices().k) {
        if (const auto tile = ranker.completed({m, n, k, 0, 0, may_split ? 0U : 1U})) {
          tiles.push_back(*tile);
        }
      }
    }
  }
  tiles = by_time(std::move(tiles));
  tiles.resize(std::min(tiles.size(), limit));
  return tiles;
}

std::vector<clpeak_tile> ranked_tiles(Machine machine, const Shape& shape,
                                      std::span<const clpeak_tile> given) {
  // Where the device's true limit is unknown, the caller's tiles are the best evidence of it.
  for (const clpeak_tile& tile : machine.scratchpad_may_be_larger ? given : given.first(0)) {
    const double bytes = scratchpad_bytes_of(
        machine, {tile.tile_m, tile.tile_n, tile.tile_k, 0, tile.stages != 0 ? tile.stages : 2});
    machine.group_scratchpad_bytes =
        std::max(machine.group_scratchpad_bytes, std::min(bytes, largest_scratchpad_bytes));
  }
  machine.unit_scratchpad_bytes =
      std::max(machine.unit_scratchpad_bytes, machine.group_scratchpad_bytes);
  const Ranker ranker(machine, shape);
  std::vector<clpeak_tile> tiles;
  for (const clpeak_tile& one : given) {
    if (auto tile = ranker.completed({one.tile_m, one.tile_n, one.tile_k, one.threads, one.stages,
                                      std::max(one.split_k, 1U)})) {
      tile->index = static_cast<uint32_t>(&one - given.data());
      tiles.push_back(*tile);
    }
  }
  return by_time(std::move(tiles));
}

}  // namespace clpeak::gemm
