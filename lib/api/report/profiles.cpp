// The entry point that reads profiles from a file.
#include "report/read/profiles.hpp"

#include <memory>

#include "api/boundary.hpp"
#include "api/profile_list.hpp"
#include "run/device_selection.hpp"

using namespace clpeak;

namespace {

std::vector<SavedProfile> matches_in(const std::string& path, std::string_view devices) {
  std::vector<SavedProfile> saved = load_profiles(path);
  if (devices.empty()) {
    std::ranges::stable_sort(saved, {}, [](const SavedProfile& one) {
      return std::pair(one.device.type != DeviceType::discrete_gpu,
                       one.device.type == DeviceType::cpu);
    });
    return saved;
  }
  const DeviceSelection selection(devices);
  std::vector<std::string> selectors;
  for (const SavedProfile& one : saved) {
    selectors.push_back(one.device.selector());
  }
  std::erase_if(saved, [&](const SavedProfile& one) { return !selection.takes(one.device); });
  if (saved.empty()) {
    throw CallError(CLPEAK_ERROR_NO_DEVICE,
                    formatted("no profile in {} matches {}; it has {}", in_quotes(path),
                              in_quotes(devices), join(selectors, ", ")));
  }
  return saved;
}

}  // namespace

clpeak_status clpeak_profile_list_load(clpeak_context* context, const char* path,
                                       const char* devices, clpeak_profile_list** list) {
  return guarded(context, [&] {
    clpeak_profile_list*& returned = output(list, "list");
    const std::vector<SavedProfile> saved = matches_in(&required(path, "path"), or_empty(devices));
    Inventory inventory;
    for (const SavedProfile& one : saved) {
      inventory.devices.push_back(one.device);
    }
    auto made = std::make_unique<clpeak_profile_list>(std::move(inventory));
    for (const SavedProfile& one : saved) {
      made->add({.provisional = one.provisional,
                 .absent_fields = one.unsupported_fields,
                 .unsupported_fields = one.unsupported_fields},
                one.reason, one.figures);
    }
    returned = made.release();
  });
}
