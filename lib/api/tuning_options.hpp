// What the entry points for tuning share.
#pragma once

#include <functional>

#include "api/boundary.hpp"
#include "tuning/database.hpp"

namespace clpeak {

struct TuningOptions {
  explicit TuningOptions(const clpeak_tuning_options* given) {
    const clpeak_tuning_options options = read_options(given);
    kernels = tuning::select_kernels(or_empty(options.kernels));
    precisions = tuning::select_precisions(or_empty(options.precisions));
    if (options.no_database == 0) {
      database = or_empty(options.database).empty() ? tuning::default_database() : options.database;
    }
  }

  tuning::Entries load() const {
    return database ? tuning::load_database(*database) : tuning::Entries();
  }

  void store(const tuning::Entries& entries) const {
    if (!database) {
      refuse_argument("no_database is set, so there is nowhere to store");
    }
    tuning::update_database(*database, entries);
  }

  bool leaves_out(const tuning::Entry& entry) const {
    return std::ranges::count(kernels, entry.kernel) == 0 ||
           std::ranges::count(precisions, entry.precision) == 0;
  }

  std::vector<const tuning::Kernel*> kernels;
  std::vector<const tuning::Precision*> precisions;
  std::optional<std::string> database;
};

inline std::function<void(const std::string&)> warner_for(const clpeak_context* context) {
  return [context](const std::string& warning) {
    if (context != nullptr) {
      log_to(*context, LogLevel::warning, warning);
    }
  };
}

}  // namespace clpeak
