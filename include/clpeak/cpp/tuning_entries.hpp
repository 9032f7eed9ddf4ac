// The tuning database's entries.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tuning.hpp"

namespace clpeak {
inline namespace cpp_v1 {

enum class ExportFormat : clpeak_export_format {
  tuner_json = CLPEAK_EXPORT_TUNER_JSON,
  database_entry = CLPEAK_EXPORT_DATABASE_ENTRY
};

struct Trial {
  std::string parameters{};
  Seconds time{};
  std::string failure{};
};

struct TuningEntry {
  std::string kernel{};
  Precision precision = Precision::single;
  std::string tuner{};
  std::uint64_t size = 0;
  std::string parameters{};
  std::vector<Trial> trials{};
  std::string device_name{};
  std::string device_architecture{};
  std::string device_vendor{};
  std::string device_type{};

  static TuningEntry from(const clpeak_tuning_entry& record) {
    TuningEntry entry{record.kernel,        static_cast<Precision>(record.precision),
                      record.tuner,         record.size,
                      record.parameters,    {},
                      record.device_name,   record.device_architecture,
                      record.device_vendor, record.device_type};
    for (std::uint32_t index = 0; index < record.trial_count; ++index) {
      const clpeak_trial& trial = *record.trials[index];
      entry.trials.push_back({trial.parameters, Seconds(trial.seconds), trial.failure});
    }
    return entry;
  }
};

class TuningEntryList : public detail::List<TuningEntry> {
 public:
  explicit TuningEntryList(std::shared_ptr<const clpeak_tuning_entry_list> handle)
      : List(detail::copy_all<TuningEntry>(handle.get(), clpeak_tuning_entry_list_at)),
        handle_(std::move(handle)) {}

  // Returns the files' paths, one a line.
  std::string export_to(const std::string& folder, ExportFormat format = {}) const {
    return Text::from(clpeak_tuning_entry_list_export, handle_.get(),
                      static_cast<clpeak_export_format>(format), detail::c_string(folder))
        .string();
  }

 private:
  std::shared_ptr<const clpeak_tuning_entry_list> handle_;
};

// Without a device, the entry's own names of it count.
inline void tuning_store(const TuningEntry& entry, const TuningOptions& options = {},
                         const Device* device = nullptr) {
  using detail::c_string;
  std::vector<clpeak_trial> trials;
  trials.reserve(entry.trials.size());
  std::vector<const clpeak_trial*> list;
  for (const Trial& trial : entry.trials) {
    trials.push_back({sizeof(clpeak_trial), c_string(trial.parameters), trial.time.count(),
                      c_string(trial.failure)});
    list.push_back(&trials.back());
  }
  const clpeak_tuning_entry record{sizeof(clpeak_tuning_entry),
                                   static_cast<clpeak_precision>(entry.precision),
                                   c_string(entry.kernel),
                                   c_string(entry.tuner),
                                   entry.size,
                                   c_string(entry.parameters),
                                   list.data(),
                                   static_cast<std::uint32_t>(list.size()),
                                   c_string(entry.device_name),
                                   c_string(entry.device_architecture),
                                   c_string(entry.device_vendor),
                                   c_string(entry.device_type)};
  const clpeak_device known = device != nullptr ? detail::view_of(*device) : clpeak_device{};
  const clpeak_tuning_options asked = detail::view_of(options);
  detail::check(
      clpeak_tuning_store(nullptr, device != nullptr ? &known : nullptr, &record, &asked));
}

inline TuningEntryList tuning_entries(const TuningOptions& options = {},
                                      const Device* device = nullptr) {
  const clpeak_device known = device != nullptr ? detail::view_of(*device) : clpeak_device{};
  const clpeak_tuning_options asked = detail::view_of(options);
  return TuningEntryList(detail::made_by(clpeak_tuning_entry_list_destroy, clpeak_tuning_entries,
                                         device != nullptr ? &known : nullptr, &asked));
}

inline TuningEntryList tuning_import(const std::vector<std::string>& paths,
                                     const TuningOptions& options = {}) {
  const std::vector<const char*> list = detail::c_strings(paths);
  const clpeak_tuning_options asked = detail::view_of(options);
  return TuningEntryList(detail::made_by(clpeak_tuning_entry_list_destroy, clpeak_tuning_import,
                                         list.data(), list.size(), &asked));
}

}  // namespace cpp_v1
}  // namespace clpeak
