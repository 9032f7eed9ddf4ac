#include "tuning/look_up.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "tuning/suggestion.hpp"

namespace clpeak::tuning {
namespace {

bool is_for(const Entry& entry, const Purpose& purpose) {
  return entry.kernel == &purpose.kernel && entry.precision == &purpose.precision;
}

}  // namespace

std::vector<const Entry*> newest_entries(const Entries& entries, const Purpose& purpose) {
  std::map<Identity, const Entry*> by_device;
  for (const Entry& entry : entries) {
    if (is_for(entry, purpose)) {
      by_device[entry.device] = &entry;
    }
  }
  std::vector<const Entry*> newest;
  newest.reserve(by_device.size());
  for (const auto& [device, entry] : by_device) {
    newest.push_back(entry);
  }
  return newest;
}

std::optional<Parameters> best_across(const std::vector<const Entry*>& devices,
                                      const Purpose& purpose) {
  // A time that beats the chosen set's lost a closer race, so it gets no more than a near tie.
  constexpr double near_tie = 0.999;
  std::map<Parameters, double> scores;
  for (const Entry* entry : devices) {
    const double chosen = entry->trial_of(entry->chosen)->seconds;
    for (const Trial& trial : entry->trials) {
      if (trial.seconds > 0) {
        scores[trial.parameters] +=
            trial.parameters == entry->chosen ? 1 : std::min(chosen / trial.seconds, near_tie);
      }
    }
  }
  std::optional<Parameters> best;
  double best_score = 0;
  for (const auto& [set, score] : scores) {
    if (score > best_score && !spoils_syrk(set) && !why_illegal(purpose, set)) {
      best = set;
      best_score = score;
    }
  }
  return best;
}

Answer look_up(const Entries& entries, const clpeak_profile& profile, const Kernel& kernel,
               const Precision& precision,
               const std::function<void(const std::string&)>& passed_over) {
  const Purpose purpose = purpose_for(*profile.device, kernel, precision);
  const Identity device = identity_of(*profile.device);
  if (auto reason = why_unsupported(*profile.device, precision)) {
    return {&kernel, &precision, CLPEAK_ORIGIN_NONE, {}, std::move(*reason)};
  }
  for (size_t left = entries.size(); left > 0; --left) {
    const Entry& entry = entries[left - 1];
    if (is_for(entry, purpose) && is_same_device(entry.device, device)) {
      const auto fault = why_illegal(purpose, entry.chosen);
      if (!fault) {
        return {&kernel, &precision, CLPEAK_ORIGIN_DEVICE, entry.chosen};
      }
      passed_over(concat("the stored ", kernel.name, " in ", precision.letter,
                         " is passed over: ", *fault));
    }
  }

  const std::vector<const Entry*> all = newest_entries(entries, purpose);
  std::vector<const Entry*> vendor = all;
  std::erase_if(vendor, [&](const Entry* entry) {
    return device.vendor.empty() || entry->device.vendor != device.vendor ||
           entry->device.type != device.type;
  });
  std::vector<const Entry*> architecture = vendor;
  std::erase_if(architecture, [&](const Entry* entry) {
    return device.architecture.empty() || entry->device.architecture != device.architecture;
  });
  if (auto set = best_across(architecture, purpose)) {
    return {&kernel, &precision, CLPEAK_ORIGIN_ARCHITECTURE, std::move(*set)};
  }
  if (auto set = best_across(vendor, purpose)) {
    return {&kernel, &precision, CLPEAK_ORIGIN_VENDOR, std::move(*set)};
  }
  if (purpose.limits) {
    Parameters set = suggestions(profile, purpose).front();
    if (const auto fault = why_illegal(purpose, set)) {
      return {&kernel,
              &precision,
              CLPEAK_ORIGIN_NONE,
              {},
              "even its smallest set is too large: " + *fault};
    }
    return {&kernel, &precision, CLPEAK_ORIGIN_SUGGESTION, std::move(set)};
  }
  if (auto set = best_across(all, purpose)) {
    return {&kernel, &precision, CLPEAK_ORIGIN_GLOBAL, std::move(*set)};
  }
  return {&kernel,
          &precision,
          CLPEAK_ORIGIN_NONE,
          {},
          "the database has no entry, and a suggestion needs the device itself"};
}

}  // namespace clpeak::tuning
