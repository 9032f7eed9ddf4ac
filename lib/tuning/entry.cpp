#include "tuning/entry.hpp"

#include <algorithm>
#include <set>

#include "support/error.hpp"
#include "support/text.hpp"
#include "tuning/legality.hpp"
#include "tuning/own_kernels.hpp"

namespace clpeak::tuning {

void Entry::set_device(const clpeak_device& known) {
  device = identity_of(known);
  compute_units = known.compute_units;
  clock_mhz = known.max_clock_mhz;
}

void Entry::set_kernel(std::string_view name) {
  kernel = find_kernel(name);
  own_name = kernel != nullptr ? "" : checked_own_name(name);
}

Parameters Entry::parse(std::string_view parameters) const {
  return kernel != nullptr ? parse_parameters(*kernel, parameters)
                           : parse_own_parameters(parameters);
}

bool Entry::has_the_key_of(const Entry& other) const {
  return device == other.device && kernel == other.kernel && precision == other.precision &&
         tuner == other.tuner && size == other.size && own_name == other.own_name &&
         shape == other.shape;
}

const Trial* Entry::trial_of(const Parameters& set) const {
  const auto found = std::ranges::find(trials, set, &Trial::parameters);
  return found == trials.end() ? nullptr : &*found;
}

void check_trial(const Trial& trial) {
  if (trial.failure.empty() ? !(trial.seconds > 0) : trial.seconds != 0) {
    refuse_argument("a trial needs either a time above 0 or a failure");
  }
  // CLBlast's files give milliseconds, which must be finite too.
  if (trial.seconds > 1e9) {
    refuse_argument("a trial cannot take more than 1e9 seconds");
  }
}

void check_entry(const Entry& entry) {
  if (entry.device.name.empty() || entry.device.type.empty()) {
    refuse_argument(formatted("the device has no {}", entry.device.name.empty() ? "name" : "type"));
  }
  std::set<Parameters> tried;
  for (const Trial& trial : entry.trials) {
    check_trial(trial);
    if (!tried.insert(trial.parameters).second) {
      refuse_argument("two trials are of " + text_of(trial.parameters));
    }
  }
  if (const Trial* chosen = entry.trial_of(entry.chosen); !chosen || chosen->seconds == 0) {
    refuse_argument("the chosen parameters are not those of a trial that has a time");
  }
}

void merge_into(Entries& entries, Entry entry) {
  const auto older = std::ranges::find_if(
      entries, [&](const Entry& other) { return other.has_the_key_of(entry); });
  if (older != entries.end()) {
    const bool was_rough = entry.kernel != nullptr && loses_accuracy(*entry.kernel, older->chosen);
    if (entry.trial_of(older->chosen) == nullptr && !was_rough &&
        older->trial_of(older->chosen)->seconds < entry.trial_of(entry.chosen)->seconds) {
      entry.chosen = older->chosen;
    }
    std::set<Parameters> renewed;
    for (const Trial& trial : entry.trials) {
      renewed.insert(trial.parameters);
    }
    std::erase_if(older->trials,
                  [&](const Trial& trial) { return renewed.contains(trial.parameters); });
    entry.trials.insert(entry.trials.begin(), older->trials.begin(), older->trials.end());
    entries.erase(older);
  }
  entries.push_back(std::move(entry));
}

Entries merged(Entries older, const Entries& newer) {
  for (const Entry& entry : newer) {
    merge_into(older, entry);
  }
  return older;
}

}  // namespace clpeak::tuning
