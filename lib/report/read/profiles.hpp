// Profiles as `clpeak profile --json-file` writes them, or as a person does with fewer members.
#pragma once

#include <string>
#include <vector>

#include "records/device_info.hpp"

namespace clpeak {

struct SavedProfile {
  DeviceInfo device;
  std::vector<clpeak_figure> figures;  // of the fields that have a value
  clpeak_fields unsupported_fields = 0;
  bool provisional = false;
  std::string reason;
};

// There is at least one. Throws a CallError that names the place in the file, and the cause.
std::vector<SavedProfile> load_profiles(const std::string& path);

}  // namespace clpeak
