#include "benchmarks/sampling/company.hpp"

#include <algorithm>

#include "support/statistics.hpp"

namespace clpeak {
namespace {

constexpr double tolerated_interruption = 0.08;

double interrupted_share(const Timing& timing) {
  return timing.interrupted > 0s ? timing.interrupted / timing.host : 0;
}

}  // namespace

bool is_disturbed(const Timing& timing) {
  return timing.is_shared || interrupted_share(timing) > tolerated_interruption;
}

std::vector<Timing> sound_samples(std::span<const Timing> samples) {
  std::vector<Timing> whole(samples.begin(), samples.end());
  std::erase_if(whole, [](const Timing& sample) {
    return interrupted_share(sample) > tolerated_interruption;
  });
  const bool are_enough = whole.size() >= 3 && 3 * whole.size() >= samples.size();
  return are_enough ? whole : std::vector(samples.begin(), samples.end());
}

Company company_of(std::span<const Timing> samples, double quantile_of_rates) {
  Seconds working{};
  Seconds kept_waiting{};
  for (const Timing& sample : samples) {
    working += sample.host;
    kept_waiting += sample.kept_waiting;
  }
  std::vector<double> interruptions;
  for (const Timing& sample : sound_samples(samples)) {
    interruptions.push_back(interrupted_share(sample));
  }
  const auto share_that = [samples](auto holds) {
    return static_cast<double>(std::ranges::count_if(samples, holds)) /
           static_cast<double>(samples.size());
  };
  // The fastest samples are the least interrupted, so theirs is the interruption that counts.
  if (kept_waiting > working || share_that(&Timing::is_shared) > 1.0 / 3 ||
      quantile(interruptions, 1 - quantile_of_rates) > tolerated_interruption) {
    return Company::other_work;
  }
  const auto was_alone = [](const Timing& sample) {
    return sample.is_watched && !is_disturbed(sample) && sample.kept_waiting == 0s;
  };
  return share_that(was_alone) >= 2.0 / 3 ? Company::none : Company::unknown;
}

void LingeringWork::mark(Family family, Result& result) {
  if (result.company == Company::other_work) {
    is_there_ = true;
    return;
  }
  is_there_ = is_there_ && load_of_others_() >= 0.5;
  if (is_there_ && family != Family::compute && family != Family::matrix) {
    result.company = Company::other_work;
    result.warnings.push_back(busy_warning());
  }
}

}  // namespace clpeak
