// What is known of one backend's devices, whether just measured or from the cache.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/device_info.hpp"
#include "core/result.hpp"

namespace clpeak {

struct Reading {
  double value = 0;  // 0 for a field that the device does not have
  double uncertainty = 0;
  bool provisional = false;
  // How often it was provisional only for being far below its ceiling, which may be for good.
  uint32_t doubts = 0;
  double taken_at = 0;  // in seconds since 1970
};

// By the field's name.
using Readings = std::map<std::string, Reading>;

struct BackendRecord {
  BackendListing listing;
  double listed_at = 0;
  std::vector<Readings> readings;  // one for each of the listing's devices
};

// A hypervisor can put two of a guest's CPUs on one core for a while, which only this shows.
bool is_far_below_its_ceiling(const Result& result);

// Nothing for a row that failed or did not fit the budget, which is worth another try.
std::optional<Reading> reading_of(const Result& result, bool is_in_doubt, double now);

// Keeps what `older` knows beyond `record`, and its quiet readings in place of provisional ones.
// Of two provisional readings the better stays, as a busy machine can only lower one.
void merge_older(BackendRecord& record, const BackendRecord& older);

}  // namespace clpeak
