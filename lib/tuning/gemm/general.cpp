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
  std::vector<Parameters> sets = adviser.general_sets(route);
  sets.push_back(GemmAdviser(profile, purpose.precision, other).general_sets(route).front());
  return sets;
}

}  // namespace clpeak::tuning
