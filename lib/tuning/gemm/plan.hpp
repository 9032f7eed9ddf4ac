// A plan is one way to carry out a GEMM with CLBlast: a route, its kernel's set, and a split of k.
#pragma once

#include <clpeak/planner.h>

#include <optional>

#include "model/gemm/gpu_cost.hpp"
#include "tuning/kernels.hpp"

namespace clpeak::tuning {

enum class Route : clpeak_gemm_route {
  indirect = CLPEAK_GEMM_ROUTE_INDIRECT,
  direct = CLPEAK_GEMM_ROUTE_DIRECT,
  vector = CLPEAK_GEMM_ROUTE_VECTOR,
};

// The database holds plans as the sets of a kernel of this name.
inline constexpr const char* plan_kernel_name = "GemmPlan";

struct Plan {
  Route route = Route::direct;
  Parameters set;  // empty for a vector
  uint32_t split = 1;
  double seconds = 0;  // predicted

  bool is_like(const Plan& other) const { return set == other.set && split == other.split; }
};

// What a call leaves open, as bits of clpeak_gemm_bans.
struct Bans {
  clpeak_gemm_bans bits = 0;

  bool allow(const gemm::Shape& shape, Route route, uint32_t split) const;
};

// Xgemm or XgemmDirect, for a route that is not the vector's; and GemmRoutine.
const Kernel& kernel_of(Route route);
const Kernel& threshold_kernel();

// The set with SPLIT_K, or for a vector GEMV=1. The way back gives nothing for any other set.
Parameters parameters_of(const Plan& plan);
std::optional<Plan> plan_in(Parameters parameters);

// Its stages are 0 if its operands do not pass through local memory.
gemm::Tile tile_of(const Plan& plan);

// CLBlast takes the direct route for products smaller than the cube of its threshold.
Route route_under(uint32_t threshold, const gemm::Shape& shape, uint32_t split);
// The one nearest to `usual` that takes the plan's route, among few, as each is a new program.
uint32_t threshold_for(const Plan& plan, const gemm::Shape& shape, uint32_t usual);

}  // namespace clpeak::tuning
