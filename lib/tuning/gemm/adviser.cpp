#include "tuning/gemm/adviser.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "tuning/neighbours.hpp"

namespace clpeak::tuning {
namespace {

gemm::Machine machine_for(clpeak_profile profile, const Precision& precision) {
  // A suggestion is still wanted where a full or busy device gave no rate.
  const auto or_usual = [](double& rate, double usual) {
    rate = rate > 1 && rate < 1e30 ? rate : usual;
  };
  const bool is_cpu = profile.device->type == CLPEAK_DEVICE_CPU;
  or_usual(profile.fp32_flops,
           (is_cpu ? 50e9 : 250e9) * std::clamp(profile.device->compute_units, 1U, 1U << 16));
  or_usual(profile.memory_bytes_per_second, profile.fp32_flops / 15);
  // CLBlast keeps half-precision sums in half precision.
  gemm::Machine machine = gemm::machine_of(
      profile, precision.type == CLPEAK_TYPE_FP16 ? CLPEAK_TYPE_FP16_F16ACC : precision.type,
      false);
  machine.group_scratchpad_bytes = static_cast<double>(profile.device->local_memory_bytes);
  if (precision.is_complex) {
    machine.element_bytes *= 2;
    machine.sum_bytes *= 2;
    machine.lanes = std::max(machine.lanes / 2, 1.0);
    machine.products_per_second /= 4;
  }
  return machine;
}

gemm::Shape square_of(double side) {
  const auto size = static_cast<uint64_t>(std::max(side, 1.0));
  return {size, size, size};
}

}  // namespace

GemmAdviser::GemmAdviser(const clpeak_profile& profile, const Precision& precision, Style style)
    : precision_(precision),
      limits_{profile.device->max_work_group_size, profile.device->local_memory_bytes},
      machine_(machine_for(profile, precision)),
      sets_(machine_, style, precision.is_complex) {}

double GemmAdviser::seconds_of(const Plan& plan, const gemm::Shape& shape) const {
  return call_seconds(machine_, shape, plan.route, tile_of(plan), Workspace::kept);
}

Parameters GemmAdviser::set_for(Route route, const gemm::Tile& tile) const {
  return route == Route::vector ? Parameters()
                                : shrink_to_fit(purpose_of(route), sets_.set_for(route, tile));
}

GemmAdviser::Option GemmAdviser::best_split(Route route, gemm::Tile tile, const gemm::Shape& shape,
                                            Bans bans) const {
  Option best{route, tile, INFINITY};
  for (tile.split = 1; bans.allow(shape, route, tile.split); tile.split *= 2) {
    const double seconds = call_seconds(machine_, shape, route, tile, Workspace::kept);
    best = seconds < best.seconds ? Option{route, tile, seconds} : best;
  }
  return best;
}

std::vector<GemmAdviser::Option> GemmAdviser::options_on(Route route, const gemm::Shape& shape,
                                                         Bans bans) const {
  std::vector<Option> options;
  if (bans.allow(shape, route, 1)) {
    for (const gemm::Tile& tile :
         route == Route::vector ? std::vector<gemm::Tile>(1) : sets_.tiles(route)) {
      options.push_back(best_split(route, tile, shape, bans));
    }
  }
  return options;
}

std::vector<Plan> GemmAdviser::best_of(std::vector<Option> options, size_t limit) const {
  std::ranges::stable_sort(options, {}, &Option::seconds);
  options.resize(std::min(options.size(), limit));
  std::vector<Plan> plans;
  for (const auto& [route, tile, seconds] : options) {
    plans.push_back({route, set_for(route, tile), tile.split, seconds});
  }
  return plans;
}

std::vector<Plan> GemmAdviser::plans(const gemm::Shape& shape, Bans bans, size_t limit) const {
  std::vector<Option> options;
  for (const Route route : {Route::direct, Route::indirect, Route::vector}) {
    std::ranges::copy(options_on(route, shape, bans), std::back_inserter(options));
  }
  return best_of(std::move(options), limit);
}

std::vector<Parameters> GemmAdviser::sets_for(Route route, const gemm::Shape& shape,
                                              size_t limit) const {
  std::vector<Parameters> sets;
  for (Plan& plan : best_of(options_on(route, shape, {CLPEAK_GEMM_BAN_SPLIT}), limit)) {
    sets.push_back(std::move(plan.set));
  }
  return sets;
}

// Of the square product whose arithmetic takes as long as so many launches.
double GemmAdviser::side_worth(double launches) const {
  const double side = std::cbrt(launches * machine_.launch_seconds * machine_.products_per_second);
  return std::exp2(std::round(std::log2(std::clamp(side, 32.0, 8192.0))));
}

// Each size from `side` to four times that counts the same. Most sizes are ragged, and products of
// that much work may also be flat, narrow or deep.
gemm::Tile GemmAdviser::best_for_sizes(Route route, double side) const {
  std::vector<gemm::Tile> tiles = sets_.tiles(route);
  // Longer steps would waste too much on a short k.
  std::erase_if(
      tiles, [route](const gemm::Tile& tile) { return route == Route::indirect && tile.k > 32; });
  std::vector<double> costs(tiles.size());
  std::ranges::transform(tiles, costs.begin(), [&](const gemm::Tile& tile) {
    double logarithms = 0;
    for (int step = 0; step <= 4; ++step) {
      const uint64_t size = square_of(side * std::exp2(step / 2.0)).m;
      for (const gemm::Shape& shape : {gemm::Shape{size, size, size},
                                       {size / 4, 2 * size, 2 * size},
                                       {2 * size, size / 4, 2 * size},
                                       {size / 2, size / 2, 4 * size}}) {
        logarithms += std::log(call_seconds(machine_, shape, route, tile, Workspace::allocated));
      }
    }
    return logarithms;
  });
  return tiles.at(static_cast<size_t>(std::ranges::min_element(costs) - costs.begin()));
}

// The direct kernel serves below the size at which copies pay, and the other from there on.
double GemmAdviser::least_side_on(Route route) const {
  return route == Route::direct ? side_worth(2) / 4 : side_worth(6);
}

// A large matrix costs the most time, and on a CPU only packed blocks keep their rate there.
Parameters GemmAdviser::general_set(Route route) const {
  return set_for(route, machine_.is_cpu ? sets_.tiles(route).front()
                                        : best_for_sizes(route, least_side_on(route)));
}

Parameters GemmAdviser::runner_up(Route route) const {
  return set_for(route, machine_.is_cpu ? sets_.tiles(route).back()
                                        : best_for_sizes(route, 4 * least_side_on(route)));
}

uint32_t GemmAdviser::general_threshold() const {
  const auto tile_on = [this](Route route) { return tile_of({route, general_set(route)}); };
  const gemm::Tile direct = tile_on(Route::direct);
  const gemm::Tile indirect = tile_on(Route::indirect);
  // In coarse steps, so that the profile's noise seldom shows. One more than each is the worst
  // case.
  uint32_t side = 2048;
  for (; side > 32; side -= side > 256 ? 128 : 32) {
    const gemm::Shape below = square_of(side - (side > 256 ? 127 : 31));
    if (call_seconds(machine_, below, Route::direct, direct, Workspace::allocated) <
        call_seconds(machine_, below, Route::indirect, indirect, Workspace::allocated)) {
      break;
    }
  }
  return side;
}

}  // namespace clpeak::tuning
