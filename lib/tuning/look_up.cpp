#include "tuning/look_up.hpp"

#include <algorithm>

#include "support/text.hpp"
#include "tuning/suggestion.hpp"

namespace clpeak::tuning {
namespace {

using EntryList = std::vector<const Entry*>;

bool is_for(const Entry& entry, const Purpose& purpose) {
  return entry.kernel == &purpose.kernel && entry.precision == &purpose.precision && !entry.shape;
}

// A size of 0 is one that the tuner did not give.
bool is_too_small(const Entry* entry) {
  return entry->size != 0 && entry->size < entry->kernel->least_telling_size;
}

// Decides whether a set may be given to one device, from the rules and from its own trials.
class Gate {
 public:
  // `own` are the device's entries, the newest last.
  Gate(const Purpose& purpose, const EntryList& own) : purpose_(purpose) {
    for (const Entry* entry : own) {
      for (const Trial& trial : entry->trials) {
        if (trial.failure.empty()) {
          failures_.erase(trial.parameters);
        } else if (!trial.failure.starts_with("timeout")) {  // that may be the machine's doing
          failures_[trial.parameters] = trial.failure;
        }
      }
    }
  }

  std::optional<std::string> why_refused(const Parameters& set) const {
    const auto failed = failures_.find(set);
    return failed != failures_.end()
               ? formatted("its last trial on this device gave {}", in_quotes(failed->second))
               : why_unfit(purpose_, set);
  }

 private:
  const Purpose& purpose_;
  std::map<Parameters, std::string> failures_;
};

std::optional<Parameters> best_admitted(const EntryList& devices, const Gate& gate) {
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
    if (score > best_score && !gate.why_refused(set)) {
      best = set;
      best_score = score;
    }
  }
  return best;
}

// The largest problems take the most time, so their entry serves. Among entries of one size, a
// tuner's own choice comes before another's second best, and then the newer before the older.
// The set is empty if CLBlast's own is to stay.
std::optional<Parameters> own_set(EntryList own, const Gate& gate, const Warn& passed_over) {
  std::ranges::reverse(own);
  std::ranges::stable_sort(own, std::greater(), [&](const Entry* entry) {
    return std::pair(entry->size,
                     entry->leaves_the_built_in_set() || !gate.why_refused(entry->chosen));
  });
  for (const Entry* entry : own) {
    const std::string title =
        formatted("the stored {} in {}", entry->kernel->name, entry->precision->letter);
    if (is_too_small(entry)) {
      passed_over(formatted("{} is passed over: it was timed at size {}, and must be at {} or more",
                            title, entry->size, entry->kernel->least_telling_size));
      continue;
    }
    if (entry->leaves_the_built_in_set()) {
      return Parameters();
    }
    if (const auto fault = gate.why_refused(entry->chosen)) {
      passed_over(formatted("{} is passed over: {}", title, *fault));
    }
    if (auto set = best_admitted({entry}, gate)) {
      return set;
    }
  }
  return std::nullopt;
}

}  // namespace

EntryList largest_entries(const Entries& entries, const Purpose& purpose) {
  std::map<Identity, const Entry*> by_device;
  for (const Entry& entry : entries) {
    if (is_for(entry, purpose)) {
      const Entry*& largest = by_device[entry.device];
      largest = largest == nullptr || entry.size >= largest->size ? &entry : largest;
    }
  }
  EntryList list;
  list.reserve(by_device.size());
  for (const auto& [device, entry] : by_device) {
    list.push_back(entry);
  }
  return list;
}

std::optional<Parameters> best_across(const EntryList& devices, const Purpose& purpose) {
  return best_admitted(devices, Gate(purpose, {}));
}

Answer look_up(const Entries& entries, const clpeak_profile& profile, const Kernel& kernel,
               const Precision& precision, const Warn& passed_over, const Usage& usage) {
  Purpose purpose = purpose_for(*profile.device, kernel, precision);
  purpose.usage = usage;
  const Identity device = identity_of(*profile.device);
  const auto none = [&](std::string reason) {
    return Answer{&kernel, &precision, CLPEAK_ORIGIN_NONE, {}, std::move(reason)};
  };
  if (auto reason = why_unsupported(*profile.device, precision)) {
    return none(std::move(*reason));
  }
  EntryList own;
  for (const Entry& entry : entries) {
    if (is_for(entry, purpose) && is_same_device(entry.device, device)) {
      own.push_back(&entry);
    }
  }
  const Gate gate(purpose, own);
  if (auto set = own_set(own, gate, passed_over)) {
    return set->empty() ? none("CLBlast's own set won the search on this device")
                        : Answer{&kernel, &precision, CLPEAK_ORIGIN_DEVICE, std::move(*set)};
  }

  EntryList all = largest_entries(entries, purpose);
  std::erase_if(all, is_too_small);
  EntryList vendor = all;
  std::erase_if(vendor, [&](const Entry* entry) {
    return device.vendor.empty() || entry->device.vendor != device.vendor ||
           entry->device.type != device.type;
  });
  EntryList architecture = vendor;
  std::erase_if(architecture, [&](const Entry* entry) {
    return device.architecture.empty() || entry->device.architecture != device.architecture;
  });
  if (auto set = best_admitted(architecture, gate)) {
    return {&kernel, &precision, CLPEAK_ORIGIN_ARCHITECTURE, std::move(*set)};
  }
  if (auto set = best_admitted(vendor, gate)) {
    return {&kernel, &precision, CLPEAK_ORIGIN_VENDOR, std::move(*set)};
  }
  if (purpose.limits) {
    if (kernel.why_cpus_get_no_suggestion != nullptr && profile.device->type == CLPEAK_DEVICE_CPU) {
      return none(formatted("on a CPU {}", kernel.why_cpus_get_no_suggestion));
    }
    Parameters set = suggestions(profile, purpose).front();
    if (const auto fault = why_illegal(purpose, set)) {
      return none("even its smallest set is too large: " + *fault);
    }
    if (const auto fault = gate.why_refused(set)) {
      return none("the suggestion is passed over: " + *fault);
    }
    return {&kernel, &precision, CLPEAK_ORIGIN_SUGGESTION, std::move(set)};
  }
  if (auto set = best_admitted(all, gate)) {
    return {&kernel, &precision, CLPEAK_ORIGIN_GLOBAL, std::move(*set)};
  }
  return none("the database has no entry that can serve, and a suggestion needs the device itself");
}

}  // namespace clpeak::tuning
