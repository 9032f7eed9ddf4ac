// What one call found.
#pragma once

#include <string>
#include <vector>

#include "core/device_info.hpp"
#include "core/result.hpp"

namespace clpeak {

struct Inventory {
  std::vector<BackendListing> backends;  // those that were asked, with all their devices
  std::vector<DeviceInfo> devices;       // those that were selected
};

struct Entry {
  size_t device = 0;  // in Inventory::devices
  Result result;
};

struct Report {
  Inventory inventory;
  std::vector<Entry> entries;
  std::string host;
  std::string date;
  double elapsed_seconds = 0;
  bool cancelled = false;
};

}  // namespace clpeak
