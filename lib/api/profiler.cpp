#include "api/profiler.hpp"

#include <algorithm>
#include <bit>

#include "os/host.hpp"
#include "profile/fields.hpp"
#include "runner/backends.hpp"

namespace clpeak {
namespace {

constexpr Seconds default_budget_for_a_field = 2s;
// What a field takes, set-up included, at the quickest.
constexpr Seconds needed_for_a_field = 100ms;
// A driver that listed no device may only have been unwell.
constexpr Seconds life_of_an_absence = 24h;

bool is_stale(const BackendRecord& record) {
  return record.listing.devices.empty() &&
         std::abs(os::seconds_since_1970() - record.listed_at) > life_of_an_absence.count();
}

// Takes the best row of each field, and returns the fields that failed.
clpeak_fields add_readings(const Report& report, size_t device, Readings& readings) {
  const bool is_in_doubt = std::ranges::any_of(report.entries, [&](const Entry& entry) {
    return entry.device == device && is_far_below_its_ceiling(entry.result);
  });
  clpeak_fields failed = 0;
  for (const Field& field : profile_fields()) {
    const Result* best = nullptr;
    for (const Entry& entry : report.entries) {
      const Result& result = entry.result;
      if (entry.device == device && result.id.test == field.test &&
          (best == nullptr || is_better(result, *best))) {
        best = &result;
      }
    }
    if (const auto reading =
            best ? reading_of(*best, is_in_doubt, os::seconds_since_1970()) : std::nullopt) {
      readings[field.name] = *reading;
    } else if (best != nullptr && best->status == ResultStatus::error) {
      failed |= field.bit;
    }
  }
  return failed;
}

}  // namespace

Profiler::Profiler(clpeak_context& context, const clpeak_profile_options* options,
                   DeviceSelection selection, Call::Matches matches)
    : context_(context),
      options_(read_options(options)),
      selection_(std::move(selection)),
      matches_(matches),
      cache_(std::string(or_empty(options_.cache_folder))) {
  if (options_.fields == 0) {
    options_.fields = CLPEAK_FIELDS_DEFAULT;
  }
  if ((options_.fields & ~all_fields()) != 0) {
    refuse_argument(concat("unknown fields 0x", hex(options_.fields & ~all_fields(), 8)));
  }
  if (!(options_.budget_seconds >= 0 && options_.budget_seconds <= 3600)) {
    refuse_argument("the budget must be from 0 to 3600 seconds");
  }
  if (options_.cache < CLPEAK_CACHE_USE || options_.cache > CLPEAK_CACHE_ONLY) {
    refuse_argument(concat("unknown cache mode ", options_.cache));
  }
}

Profiles Profiler::profiles_of(Inventory inventory, const Records& records) const {
  Profiles profiles{.inventory = std::move(inventory), .fields = options_.fields};
  for (const DeviceInfo& device : profiles.inventory.devices) {
    profiles.readings.push_back(records.at(device.backend).readings.at(device.index));
    profiles.failed.push_back(0);
  }
  return profiles;
}

std::optional<Profiles> Profiler::from_the_cache() {
  Records records;
  Inventory inventory;
  for (const std::string& backend : selection_.backends()) {
    const auto reason = why_not_built(backend);
    const auto record =
        reason ? BackendRecord{{.name = backend, .reason = *reason}} : cache_.load(backend);
    if (!record || (!reason && is_stale(*record))) {
      return std::nullopt;
    }
    inventory.backends.push_back(record->listing);
    records[backend] = *record;
  }
  try {
    inventory.devices = Call::pick(selection_, matches_, inventory.backends);
  } catch (const CallError&) {
    return std::nullopt;  // only a driver may say that a device is not there
  }
  Profiles profiles = profiles_of(std::move(inventory), records);
  profiles.from_cache = true;
  return profiles;
}

clpeak_fields Profiler::missing_from(const Profiles& known) const {
  clpeak_fields missing = 0;
  clpeak_fields provisional = 0;
  for (const Readings& readings : known.readings) {
    for (const Field& field : profile_fields()) {
      const auto found = readings.find(field.name);
      missing |= found == readings.end() ? field.bit : 0;
      provisional |= found != readings.end() && found->second.provisional ? field.bit : 0;
    }
  }
  provisional &= options_.fields;
  const bool can_do_better =
      provisional != 0 && options_.cache != CLPEAK_CACHE_ONLY && !os::machine_is_busy();
  return (missing & options_.fields) | (can_do_better ? provisional : 0);
}

// Read again just before the write, as another process may have added to it meanwhile.
void Profiler::keep(BackendRecord& record) {
  if (options_.cache == CLPEAK_CACHE_OFF || record.listing.failed ||
      why_not_built(record.listing.name)) {
    return;
  }
  BackendRecord merged = record;
  if (const auto older = cache_.load(record.listing.name)) {
    merge_older(merged, *older);
  }
  try {
    cache_.store(merged);
  } catch (const CallError& error) {
    log_to(context_, LogLevel::warning, concat("the profile is not cached: ", error.what()));
  }
  if (options_.cache == CLPEAK_CACHE_USE) {
    record = std::move(merged);
  }
}

Profiles Profiler::measure(clpeak_fields fields) {
  const Seconds budget(options_.budget_seconds);
  const int count = std::popcount(fields);
  const clpeak_measure_options options{
      .struct_size = sizeof(clpeak_measure_options),
      .on_progress = options_.on_progress,
      .user_data = options_.user_data,
      .time_scale = std::clamp(budget / (count * needed_for_a_field), 1.0, 20.0)};
  Job job{.quick = true,
          .budget_seconds = (budget > 0s ? budget : count * default_budget_for_a_field).count()};
  for (const Field& field : profile_fields()) {
    if ((fields & field.bit) != 0) {
      job.tests.emplace_back(field.test);
    }
  }
  Report report =
      Call(context_, &options).measure(selection_, matches_, [&job](auto) { return job; });
  if (report.run.cancelled) {
    throw Cancelled{};
  }
  for (const Entry& entry : report.entries) {
    const Result& result = entry.result;
    if (result.status == ResultStatus::error || result.status == ResultStatus::skipped) {
      log_to(context_, result.status == ResultStatus::error ? LogLevel::warning : LogLevel::info,
             concat(report.inventory.devices[entry.device].selector(), ' ', result.id.test, ": ",
                    result.reason));
    }
  }

  Records records;
  for (const BackendListing& listing : report.inventory.backends) {
    records[listing.name] = {listing, os::seconds_since_1970(),
                             std::vector<Readings>(listing.devices.size())};
  }
  std::vector<clpeak_fields> failed;
  for (size_t place = 0; place < report.inventory.devices.size(); ++place) {
    const DeviceInfo& device = report.inventory.devices[place];
    failed.push_back(
        add_readings(report, place, records.at(device.backend).readings.at(device.index)));
  }
  for (auto& [backend, record] : records) {
    keep(record);
  }
  Profiles profiles = profiles_of(std::move(report.inventory), records);
  profiles.failed = std::move(failed);
  return profiles;
}

Profiles Profiler::run() {
  // A hit must not leave the request for a later call to find.
  if (context_.cancel_requested.exchange(0) != 0) {
    throw Cancelled{};
  }
  const bool asks_the_cache =
      options_.cache == CLPEAK_CACHE_USE || options_.cache == CLPEAK_CACHE_ONLY;
  const std::optional<Profiles> known = asks_the_cache ? from_the_cache() : std::nullopt;
  const clpeak_fields missing = known ? missing_from(*known) : options_.fields;
  if (known && missing == 0) {
    return *known;
  }
  if (options_.cache == CLPEAK_CACHE_ONLY) {
    throw CallError(CLPEAK_ERROR_NOT_CACHED,
                    concat("the cache lacks the fields ", names_of(missing), " for these devices"));
  }
  return measure(missing);
}

}  // namespace clpeak
