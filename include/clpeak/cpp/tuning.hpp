// Parameters for CLBlast.
#pragma once

#include <cstdint>
#include <string>

#include "profile.hpp"

namespace clpeak {
inline namespace cpp_v1 {

class ParameterList
    : public detail::List<ParameterSet, clpeak_parameter_list, clpeak_parameter_list_at> {
 public:
  using List::List;

  Text to_json() const { return Text::from(clpeak_parameter_list_to_json, handle_.get()); }
};

// Make the profile with Fields::tuning, or fill in only its device's name.
inline ParameterList tuning_look_up(const Profile& profile, const TuningOptions& options = {}) {
  return ParameterList(
      detail::made_by(clpeak_parameter_list_destroy, clpeak_tuning_look_up, profile, options));
}

inline ParameterList tuning_candidates(const Profile& profile, const std::string& kernel,
                                       Precision precision, const std::string& around = {},
                                       std::uint32_t limit = 0) {
  return ParameterList(detail::made_by(clpeak_parameter_list_destroy, clpeak_tuning_candidates,
                                       profile, kernel, precision, around, limit));
}

// The plans to try for the options' shape: the model's, or those around a given one.
inline ParameterList gemm_plans(const Profile& profile, Precision precision,
                                const TuningOptions& options, const std::string& around = {},
                                std::uint32_t limit = 0) {
  return ParameterList(detail::made_by(clpeak_parameter_list_destroy, clpeak_gemm_plans, profile,
                                       precision, around, limit, options));
}

}  // namespace cpp_v1
}  // namespace clpeak
