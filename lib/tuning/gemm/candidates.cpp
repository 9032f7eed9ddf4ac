#include "tuning/gemm/candidates.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "tuning/neighbours.hpp"

namespace clpeak::tuning {
namespace {

// Other splits come first, as they need no new program.
std::vector<Plan> neighbours_of(const GemmAdviser& adviser, const Plan& plan, size_t limit) {
  if (plan.route == Route::vector) {
    return {};
  }
  const Purpose purpose = adviser.purpose_of(plan.route);
  if (const auto fault = why_illegal(purpose, plan.set)) {
    refuse_argument("the plan is illegal: " + *fault);
  }
  const uint32_t split = std::min<uint32_t>(plan.split, CLPEAK_MOST_SPLITS);
  std::vector<Plan> plans{{plan.route, plan.set, 2 * split},
                          {plan.route, plan.set, std::max(split / 2, 1U)}};
  for (Parameters& set : sets_around(purpose, {plan.set}, limit)) {
    plans.push_back({plan.route, std::move(set), split});
  }
  std::erase_if(plans, [&](const Plan& other) { return other.is_like(plan); });
  return plans;
}

// The model is least sure between routes, so the best of each comes before the rest.
std::vector<Plan> each_route_first(const GemmAdviser& adviser, const gemm::Shape& shape) {
  std::vector<Plan> firsts;
  std::vector<Plan> rest;
  for (Plan& plan : adviser.plans(shape, {}, SIZE_MAX)) {
    (std::ranges::count(firsts, plan.route, &Plan::route) == 0 ? firsts : rest)
        .push_back(std::move(plan));
  }
  std::ranges::move(rest, std::back_inserter(firsts));
  return firsts;
}

}  // namespace

std::vector<Plan> plans_to_try(const ShapeLookUp& look_up, const gemm::Shape& shape,
                               const std::optional<Plan>& around, size_t limit) {
  const GemmAdviser& adviser = look_up.adviser();
  std::vector<Plan> plans =
      around ? neighbours_of(adviser, *around, limit) : each_route_first(adviser, shape);
  if (!around) {
    const Plan in_use = look_up.plan(shape, {});
    std::erase_if(plans, [&](const Plan& other) { return other.is_like(in_use); });
    plans.insert(plans.begin(), in_use);
  }
  std::erase_if(plans,
                [&](const Plan& plan) { return look_up.why_refused(plan, shape, {}).has_value(); });
  plans.resize(std::min(plans.size(), limit));
  for (Plan& plan : plans) {
    plan.seconds = adviser.seconds_of(plan, shape);
  }
  return plans;
}

}  // namespace clpeak::tuning
