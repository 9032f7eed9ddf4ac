// What the entry points for tuning share.
#pragma once

#include "api/boundary.hpp"
#include "tuning/database.hpp"
#include "tuning/own_kernels.hpp"
#include "tuning/routines.hpp"
#include "tuning/user_database.hpp"

namespace clpeak {

inline tuning::Warn warner_for(const clpeak_context* context) {
  return [context](const std::string& warning) {
    if (context != nullptr) {
      log_to(*context, LogLevel::warning, warning);
    }
  };
}

struct TuningOptions {
  TuningOptions(const clpeak_context* context, const clpeak_tuning_options* given)
      : warn(warner_for(context)) {
    const clpeak_tuning_options options = read_options(given);
    choose_kernels(or_empty(options.kernels));
    if (options.shape != nullptr) {
      shape = gemm::checked_shape(read_options(options.shape));
    }
    precisions = tuning::select_precisions(or_empty(options.precisions));
    if (options.no_database == 0) {
      database = or_empty(options.database);
    }
    if (!or_empty(options.routines).empty()) {
      usage.routines = tuning::select_routines(options.routines);
    }
    if (!or_empty(options.clblast_version).empty()) {
      usage.version = tuning::clblast_version_named(options.clblast_version);
    } else if (!usage.routines.empty()) {  // for all routines, every release takes the same sets
      usage.version = tuning::loaded_clblast_version();
    }
  }

  void choose_kernels(std::string_view list) {
    std::vector<std::string> of_clblast;
    for (const std::string& name : split(list, ',')) {
      const bool is_own = tuning::find_kernel(name) == nullptr && lower_case(name) != "all";
      (is_own ? own_kernels : of_clblast).push_back(is_own ? tuning::checked_own_name(name) : name);
      takes_every_kernel = takes_every_kernel || lower_case(name) == "all";
    }
    takes_every_kernel = takes_every_kernel || (own_kernels.empty() && of_clblast.empty());
    if (takes_every_kernel || !of_clblast.empty()) {
      kernels = tuning::select_kernels(join(of_clblast, ","));
    }
  }

  tuning::Entries load() const {
    tuning::Entries entries = !database           ? tuning::Entries()
                              : database->empty() ? tuning::load_user_database(warn)
                                                  : tuning::load_database(*database);
    for (const std::string& name : own_kernels) {
      tuning::refuse_a_slip(name, entries);
    }
    return entries;
  }

  void store(const tuning::Entries& entries) const {
    if (!database) {
      refuse_argument("no_database is set, so there is nowhere to store");
    }
    if (database->empty()) {
      tuning::update_user_database(entries, warn);
    } else {
      tuning::update_database(*database, entries);
    }
  }

  bool leaves_out(const tuning::Entry& entry) const {
    const bool is_named = std::ranges::count(kernels, entry.kernel) > 0 ||
                          std::ranges::count(own_kernels, entry.own_name) > 0;
    return !(takes_every_kernel || is_named) ||
           std::ranges::count(precisions, entry.precision) == 0;
  }

  tuning::Warn warn;
  std::vector<const tuning::Kernel*> kernels;
  std::vector<const tuning::Precision*> precisions;
  std::optional<std::string> database;  // empty for the user's own
  tuning::Usage usage;
  std::vector<std::string> own_kernels;
  bool takes_every_kernel = false;
  std::optional<gemm::Shape> shape;
};

}  // namespace clpeak
