// The profiles from which both commands work out CLBlast's parameters.
#pragma once

#include <algorithm>
#include <clpeak/clpeak.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "stop.hpp"

namespace clpeak::cli {

// Refuses a damaged database, and a kernel that is neither CLBlast's nor, if `may_be_stored`, in
// it.
inline void require_known_kernels(const TuningOptions& options, bool may_be_stored) {
  const TuningEntryList stored = tuning_entries({.no_database = options.no_database,
                                                 .database = options.database,
                                                 .precisions = options.precisions,
                                                 .routines = options.routines,
                                                 .clblast_version = options.clblast_version});
  std::istringstream names(options.kernels);
  for (std::string name; std::getline(names >> std::ws, name, ',');) {
    name.erase(name.find_last_not_of(" \t") + 1);
    const auto is_all = [](char letter, char lower) { return (letter | ' ') == lower; };
    const bool is_stored =
        may_be_stored && std::ranges::count(stored, name, &TuningEntry::kernel) > 0;
    if (!is_stored && !name.empty() && !std::ranges::equal(name, std::string_view("all"), is_all)) {
      kernel_recipe(name, Precision::single);  // which throws, with the nearest name
    }
  }
}

// Of every match, or by default of the first OpenCL device. There is at least one.
inline std::vector<Profile> profiles_to_tune_for(Context& context, const std::string& devices,
                                                 CacheMode cache = CacheMode::use) {
  const ProfileOptions options{.fields = Fields::tuning, .cache = cache};
  if (devices.empty()) {
    return {context.profile("opencl", options)};
  }
  const ProfileList profiles = context.profiles(devices, options);
  if (profiles.empty()) {
    const std::vector<Backend> asked = profiles.devices().backends();
    const std::string reason = asked.empty() ? "" : asked[0].reason;
    throw Stop(bad_input,
               "no device matches '" + devices + (reason.empty() ? "'" : "': " + reason));
  }
  return {profiles.begin(), profiles.end()};
}

}  // namespace clpeak::cli
