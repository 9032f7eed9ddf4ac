#include "tuning/gemm/plan.hpp"

#include <algorithm>
#include <bit>

#include "support/text.hpp"

namespace clpeak::tuning {

bool Bans::allow(const gemm::Shape& shape, Route route, uint32_t split) const {
  const auto bans = [this](clpeak_gemm_bans bit) { return (bits & bit) != 0; };
  if (split > 1) {
    // The sum of the parts is a direct product too, and must be no larger than a part.
    const uint64_t part = shape.k / split;
    return route == Route::direct && shape.batch == 1 && !bans(CLPEAK_GEMM_BAN_SPLIT) &&
           split <= CLPEAK_MOST_SPLITS &&
           part >= std::max<uint64_t>(2 * uint64_t{split}, CLPEAK_SPLIT_STEP) &&
           shape.results() * split <= 1 << 24;
  }
  if (route == Route::vector) {
    return (shape.m == 1 || shape.n == 1) && shape.batch == 1 && !bans(CLPEAK_GEMM_BAN_VECTOR);
  }
  return route == Route::direct || !bans(CLPEAK_GEMM_BAN_INDIRECT);
}

const Kernel& kernel_of(Route route) {
  static const Kernel& indirect = kernel_named("Xgemm");
  static const Kernel& direct = kernel_named("XgemmDirect");
  return route == Route::indirect ? indirect : direct;
}

const Kernel& threshold_kernel() {
  return kernel_named("GemmRoutine");
}

Parameters parameters_of(const Plan& plan) {
  Parameters parameters = plan.set;
  parameters[plan.route == Route::vector ? "GEMV" : "SPLIT_K"] = plan.split;
  return parameters;
}

std::optional<Plan> plan_in(Parameters parameters) {
  if (parameters == Parameters{{"GEMV", 1}}) {
    return Plan{Route::vector};
  }
  const auto split = parameters.extract("SPLIT_K");
  for (const Route route : {Route::indirect, Route::direct}) {
    const auto is_named = [](const auto& parameter, const std::string& name) {
      return parameter.first == name && parameter.second <= largest_parameter;
    };
    if (split && split.mapped() > 0 &&
        std::ranges::equal(parameters, clpeak::split(kernel_of(route).parameters, ' '), is_named)) {
      return Plan{route, parameters, split.mapped()};
    }
  }
  return std::nullopt;
}

gemm::Tile tile_of(const Plan& plan) {
  const auto of = [&](const char* name) { return plan.set.at(name); };
  switch (plan.route) {
    case Route::indirect:
      return {of("MWG"), of("NWG"), of("KWG") * of("KREG"), of("MDIMC") * of("NDIMC"),
              of("SA") | of("SB")};
    case Route::direct:
      return {of("WGD"), of("WGD"), of("WGD"), of("MDIMCD") * of("NDIMCD"), 1, plan.split};
    default:
      return {};
  }
}

Route route_under(uint32_t threshold, const gemm::Shape& shape, uint32_t split) {
  const double side = threshold;
  const uint64_t steps = (shape.k - 1) / (uint64_t{split} * CLPEAK_SPLIT_STEP) + 1;
  const uint64_t part = split > 1 ? steps * CLPEAK_SPLIT_STEP : shape.k;
  const double size = static_cast<double>(shape.m * shape.n) * static_cast<double>(part);
  return size < side * side * side ? Route::direct : Route::indirect;
}

uint32_t threshold_for(const Plan& plan, const gemm::Shape& shape, uint32_t usual) {
  if (plan.route == Route::vector || route_under(usual, shape, plan.split) == plan.route) {
    return usual;
  }
  if (plan.route == Route::direct) {
    return largest_parameter;
  }
  // No lower than it must be, as it also steers the program's other calls of CLBlast.
  uint32_t threshold = std::bit_floor(usual);
  while (route_under(threshold, shape, 1) == Route::direct) {
    threshold /= 2;
  }
  return threshold;
}

}  // namespace clpeak::tuning
