#include "report/read/profiles.hpp"

#include <algorithm>

#include "benchmarks/catalogue.hpp"
#include "profile/fields.hpp"
#include "records/backend_names.hpp"
#include "report/read/json_record.hpp"
#include "report/read/load.hpp"
#include "report/read/members.hpp"

namespace clpeak {
namespace {

constexpr size_t most_profiles = 1024;

DeviceType type_in(const Record& device, const std::string& backend) {
  const std::string name = lower_case(device.identifier("type"));
  if (name.empty() || name == "gpu") {
    return backend == "cpu" ? DeviceType::cpu : DeviceType::discrete_gpu;
  }
  const auto type = value_named<DeviceType>(name);
  if (!type) {
    device.refuse(
        formatted("the type {} is none of cpu, discrete_gpu, integrated_gpu and accelerator",
                  in_quotes(name)));
  }
  return *type;
}

// `earlier` are the file's profiles before it, which number a device that has no selector.
DeviceInfo device_in(const JsonNode& profile, const std::vector<SavedProfile>& earlier) {
  const JsonRecord record(profile["device"]);
  const std::string own = record.identifier("selector");
  const std::string selector =
      lower_case(own.empty() ? JsonRecord(profile).identifier("selector") : own);
  const size_t colon = selector.find(':');
  DeviceInfo device{.backend = lower_case(record.identifier("backend")),
                    .name = record.name("name"),
                    .platform = record.name("platform"),
                    .driver = record.name("driver")};
  if (device.backend.empty()) {
    const char* likeliest = type_in(record, "") == DeviceType::cpu ? "cpu" : "opencl";
    device.backend = selector.empty() ? likeliest : selector.substr(0, colon);
  }
  if (std::ranges::count(backend_names, device.backend) == 0) {
    record.refuse(formatted("there is no backend {}", in_quotes(device.backend)));
  }
  device.type = type_in(record, device.backend);
  const auto is_sibling = [&](const SavedProfile& other) {
    return other.device.backend == device.backend;
  };
  const uint64_t index = colon == std::string::npos
                             ? static_cast<uint64_t>(std::ranges::count_if(earlier, is_sibling))
                             : parse_unsigned(selector.substr(colon + 1)).value_or(UINT64_MAX);
  if (index > UINT32_MAX) {
    record.refuse(formatted("the selector {} does not end in an index", in_quotes(selector)));
  }
  device.index = static_cast<uint32_t>(index);
  read_members(record, device);
  if (!profile["device"].has("local_memory_is_dedicated")) {
    device.local_memory_is_dedicated = device.type != DeviceType::cpu;
  }
  if (device.compute_units == 0) {
    read_whole(JsonRecord(profile), "threads", device.compute_units);
  }
  bound_names(device);
  return device;
}

SavedProfile profile_in(const JsonNode& place, const std::vector<SavedProfile>& earlier) {
  const JsonRecord record(place);
  SavedProfile profile{.device = device_in(place, earlier),
                       .provisional = record.truth("provisional"),
                       .reason = record.name("reason")};
  const std::vector<std::string> unsupported = record.list("unsupported_fields");
  for (const Field& field : profile_fields()) {
    const clpeak_unit unit = find_test(field.test).unit;
    const std::string key =
        formatted("{}_{}", field.name, unit_names.at(static_cast<size_t>(unit)));
    if (const double value = record.amount(key.c_str()); value > 0) {
      const double uncertainty = record.amount(formatted("{}_uncertainty", field.name).c_str());
      profile.figures.push_back(
          {sizeof(clpeak_figure), field.bit, field.name, value, uncertainty, unit});
    } else if (std::ranges::count(unsupported, field.name) > 0) {
      profile.unsupported_fields |= field.bit;
    }
  }
  return profile;
}

}  // namespace

std::vector<SavedProfile> load_profiles(const std::string& path) {
  const Document document(path, decoded_text(path, read_document(path)));
  const JsonNode root = document.root();
  if (!root.has("profiles") && !root.has("device")) {
    root.refuse("it has no 'profiles'; 'clpeak profile --json-file' writes such a file");
  }
  if (JsonRecord(root).whole_number("schema_version", UINT32_MAX) > schema_version) {
    root["schema_version"].refuse("it needs a later libclpeak");
  }
  const std::vector<JsonNode> places =
      root.has("profiles") ? root["profiles"].items() : std::vector{root};
  if (places.empty() || places.size() > most_profiles) {
    root.refuse(
        formatted("it has {} profiles, and must have from 1 to {}", places.size(), most_profiles));
  }
  std::vector<SavedProfile> profiles;
  for (const JsonNode& place : places) {
    SavedProfile profile = profile_in(place, profiles);
    for (const SavedProfile& other : profiles) {
      if (other.device.selector() == profile.device.selector()) {
        place.refuse(formatted("the device {} is given twice", other.device.selector()));
      }
    }
    profiles.push_back(std::move(profile));
  }
  return profiles;
}

}  // namespace clpeak
