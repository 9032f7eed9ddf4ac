// What the model of a GEMM says about CLBlast, on one device and in one precision.
#pragma once

#include <vector>

#include "tuning/gemm/call_cost.hpp"
#include "tuning/gemm/sets.hpp"
#include "tuning/legality.hpp"

namespace clpeak::tuning {

class GemmAdviser {
 public:
  // The device's limits must be known. Rates that the profile lacks are guessed.
  GemmAdviser(const clpeak_profile& profile, const Precision& precision, Style style);
  GemmAdviser(const GemmAdviser&) = delete;
  GemmAdviser& operator=(const GemmAdviser&) = delete;

  Purpose purpose_of(Route route) const { return {kernel_of(route), precision_, limits_}; }
  double seconds_of(const Plan& plan, const gemm::Shape& shape) const;

  // These give the fastest first, and at least one. A set is illegal only if every set is.
  std::vector<Plan> plans(const gemm::Shape& shape, Bans bans, size_t limit) const;
  std::vector<Parameters> sets_for(Route route, const gemm::Shape& shape, size_t limit) const;

  // For calls of every shape, with no workspace.
  Parameters general_set(Route route) const;
  Parameters runner_up(Route route) const;  // on a GPU for large matrices, and on a CPU for small
  uint32_t general_threshold() const;

 private:
  struct Option {
    Route route;
    gemm::Tile tile;
    double seconds;
  };

  Option best_split(Route route, gemm::Tile tile, const gemm::Shape& shape, Bans bans) const;
  std::vector<Option> options_on(Route route, const gemm::Shape& shape, Bans bans) const;
  std::vector<Plan> best_of(std::vector<Option> options, size_t limit) const;
  gemm::Tile best_for_sizes(Route route, double side) const;
  double least_side_on(Route route) const;
  double side_worth(double launches) const;
  Parameters set_for(Route route, const gemm::Tile& tile) const;

  const Precision& precision_;
  Resources limits_;
  gemm::Machine machine_;
  GemmSets sets_;
};

}  // namespace clpeak::tuning
