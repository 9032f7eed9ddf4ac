#include "profile/record.hpp"

#include <algorithm>
#include <tuple>

#include "core/catalogue.hpp"
#include "core/sampler.hpp"
#include "core/statistics.hpp"
#include "profile/fields.hpp"

namespace clpeak {
namespace {

constexpr double spread_of_a_busy_machine = 0.15;
constexpr uint32_t doubts_that_settle_it = 3;

auto identity_of(const DeviceInfo& device) {
  return std::tie(device.name, device.driver, device.uuid, device.compute_units);
}

Reading merged(const Reading& older, const Reading& newer, const Field& field) {
  if (!newer.provisional || !older.provisional) {
    return newer.provisional ? older : newer;
  }
  const bool higher_is_better = find_test(field.test).higher_is_better != 0;
  Reading better = (older.value > newer.value) == higher_is_better ? older : newer;
  better.doubts = older.doubts + newer.doubts;
  better.provisional = better.doubts < doubts_that_settle_it;
  return better;
}

}  // namespace

bool is_far_below_its_ceiling(const Result& result) {
  return result.id.threads > 0 && result.value < 0.7 * result.ceiling;
}

std::optional<Reading> reading_of(const Result& result, bool is_in_doubt, double now) {
  if (result.status == ResultStatus::unsupported) {
    return Reading{.taken_at = now};
  }
  if (result.status != ResultStatus::ok) {
    return std::nullopt;
  }
  const bool busy = result.spread > spread_of_a_busy_machine ||
                    std::ranges::count(result.warnings, busy_warning) > 0;
  return Reading{.value = result.value,
                 .uncertainty = deviations_per_spread * result.spread,
                 .provisional = busy || is_in_doubt,
                 .doubts = is_in_doubt && !busy ? 1U : 0U,
                 .taken_at = now};
}

void merge_older(BackendRecord& record, const BackendRecord& older) {
  const size_t devices = std::min(record.readings.size(), older.readings.size());
  for (size_t device = 0; device < devices; ++device) {
    if (identity_of(record.listing.devices[device]) != identity_of(older.listing.devices[device])) {
      continue;
    }
    for (const Field& field : profile_fields()) {
      const auto old = older.readings[device].find(field.name);
      if (old == older.readings[device].end()) {
        continue;
      }
      const auto [kept, is_new] = record.readings[device].insert(*old);
      if (!is_new) {
        kept->second = merged(old->second, kept->second, field);
      }
    }
  }
}

}  // namespace clpeak
