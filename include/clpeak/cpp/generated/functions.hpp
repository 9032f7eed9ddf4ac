// GENERATED from the C headers by `python3 bindings/mirrors/generate.py`. Do not edit.
// The C functions that have no hand-written wrapper. These take C++ values, and throw.
#pragma once

#include "views.hpp"

namespace clpeak {
inline namespace cpp_v1 {
namespace thin {

inline auto worker_main() {
  return detail::call_c(clpeak_worker_main);
}

inline auto text_create(clpeak_context* context, const std::string& string, clpeak_text** text) {
  return detail::check(detail::call_c(clpeak_text_create, context, string, text), context);
}

inline auto usable_cpu_count() {
  return detail::call_c(clpeak_usable_cpu_count);
}

inline auto gemm_planner_create(clpeak_context* context, const Profile& profile, const void* device,
                                const TuningOptions& options, clpeak_gemm_planner** planner) {
  return detail::check(
      detail::call_c(clpeak_gemm_planner_create, context, profile, device, options, planner),
      context);
}

inline auto gemm_planner_destroy(clpeak_gemm_planner* planner) {
  return detail::call_c(clpeak_gemm_planner_destroy, planner);
}

inline auto gemm_planner_call(clpeak_context* context, clpeak_gemm_planner* planner,
                              const GemmShape& shape, Precision precision, GemmBans bans,
                              clpeak_plan_callback on_plan, void* user_data) {
  return detail::check(detail::call_c(clpeak_gemm_planner_call, context, planner, shape, precision,
                                      bans, on_plan, user_data),
                       context);
}

inline auto gemm_take_turn(clpeak_context* context, const void* device,
                           clpeak_turn_callback on_turn, void* user_data) {
  return detail::check(detail::call_c(clpeak_gemm_take_turn, context, device, on_turn, user_data),
                       context);
}

inline auto gemm_planner_insist(clpeak_context* context, clpeak_gemm_planner* planner,
                                const GemmShape& shape, Precision precision,
                                const std::string& plan) {
  return detail::check(
      detail::call_c(clpeak_gemm_planner_insist, context, planner, shape, precision, plan),
      context);
}

}  // namespace thin

}  // namespace cpp_v1
}  // namespace clpeak
