#include "tuning/gemm/general.hpp"

#include "tuning/gemm/adviser.hpp"
#include "tuning/suggestion.hpp"

namespace clpeak::tuning {

std::vector<Parameters> gemm_suggestions(const clpeak_profile& profile, const Purpose& purpose) {
  const auto [likelier, other] = styles_of(*profile.device);
  const GemmAdviser adviser(profile, purpose.precision, likelier);
  if (purpose.kernel.is_threshold) {
    return {{{purpose.kernel.parameters, adviser.general_threshold()}}};
  }
  const Route route =
      &purpose.kernel == &kernel_of(Route::direct) ? Route::direct : Route::indirect;
  return {adviser.general_set(route), adviser.runner_up(route),
          GemmAdviser(profile, purpose.precision, other).general_set(route)};
}

}  // namespace clpeak::tuning
