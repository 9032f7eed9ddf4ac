#include "report/json.hpp"

#include <array>
#include <charconv>
#include <map>
#include <nlohmann/json.hpp>

#include "core/catalogue.hpp"
#include "core/data_type.hpp"
#include "core/text.hpp"
#include "core/version.hpp"
#include "os/host.hpp"
#include "profile/fields.hpp"
#include "report/upstream_names.hpp"

namespace clpeak {
namespace {

using Json = nlohmann::ordered_json;

constexpr int upstream_format_version = 2;
// Of the fields that libclpeak adds to upstream's.
constexpr int schema_version = 1;

std::string compact(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Upstream reads by lines: the head on the first, then one item on each.
std::string by_lines(const Json& head, const char* key, const std::vector<Json>& items) {
  std::string text = compact(head);
  text.back() = ',';
  text += concat('"', key, "\":[");
  for (const Json& item : items) {
    text += concat(&item == items.data() ? "\n" : ",\n", compact(item));
  }
  return text + "\n]}\n";
}

template <class Value>
void set_if_known(Json& object, const char* key, const Value& value) {
  if (value != Value{}) {
    object[key] = value;
  }
}

// Seven digits are more than any measurement has, and read better than seventeen.
double rounded(double value) {
  std::array<char, 32> digits{};
  const auto end =
      std::to_chars(digits.begin(), digits.end(), value, std::chars_format::general, 7);
  std::from_chars(digits.data(), end.ptr, value);
  return value;
}

Json head() {
  const std::string machine = os::machine_name();
  const std::string short_machine = machine == "x86_64" ? "x64" : machine;
  return {{"format_version", upstream_format_version},
          {"clpeak_version", version()},
          {"os", concat(os::system_name(), ' ', short_machine)},
          {"schema_version", schema_version}};
}

Json identity(const DeviceInfo& device) {
  return {{"backend", upstream_backend(device.backend)},
          {"platform", device.platform},
          {"device", device.name},
          {"driver", device.driver}};
}

Json type_names_in(uint64_t types) {
  Json names = Json::array();
  for (int type = 0; type < 64; ++type) {
    if ((types & CLPEAK_TYPE_BIT(type)) != 0) {
      names.push_back(name_of(static_cast<DataType>(type)));
    }
  }
  return names;
}

Json device_json(const DeviceInfo& device) {
  constexpr std::array type_names{"", "cpu", "discrete_gpu", "integrated_gpu", "accelerator"};
  Json object = identity(device);
  object["props"] = Json::array();
  const auto add_property = [&](const char* key, const std::string& value, bool known) {
    if (known) {
      object["props"].push_back({{"k", key}, {"v", value}});
    }
  };
  add_property("Arch", device.architecture, !device.architecture.empty());
  add_property("Compute units", concat(device.compute_units), device.compute_units > 0);
  add_property("Clock frequency", concat(device.max_clock_mhz, " MHz"), device.max_clock_mhz > 0);
  add_property(device.type == DeviceType::cpu ? "RAM" : "VRAM",
               concat(device.memory_bytes >> 20, " MB"), device.memory_bytes > 0);
  object["selector"] = device.selector();
  object["type"] = type_names.at(static_cast<size_t>(device.type));
  set_if_known(object, "vendor", device.vendor);
  set_if_known(object, "architecture", device.architecture);
  set_if_known(object, "uuid", device.uuid);
  set_if_known(object, "pci_address", device.pci_address);
  set_if_known(object, "instruction_sets", split(device.instruction_sets, ' '));
  object["compute_types"] = type_names_in(device.compute_types);
  object["matrix_types"] = type_names_in(device.matrix_types);
  if (device.assembly_only_types != 0) {
    object["assembly_only_types"] = type_names_in(device.assembly_only_types);
  }
  set_if_known(object, "compute_units", device.compute_units);
  set_if_known(object, "max_clock_mhz", device.max_clock_mhz);
  set_if_known(object, "max_work_group_size", device.max_work_group_size);
  set_if_known(object, "subgroup_size", device.subgroup_size);
  set_if_known(object, "vector_bytes", device.vector_bytes);
  object["local_memory_is_dedicated"] = device.local_memory_is_dedicated;
  set_if_known(object, "local_memory_bytes", device.local_memory_bytes);
  set_if_known(object, "l1_cache_bytes", device.l1_cache_bytes);
  set_if_known(object, "l2_cache_bytes", device.l2_cache_bytes);
  set_if_known(object, "last_level_cache_bytes", device.last_level_cache_bytes);
  set_if_known(object, "memory_bytes", device.memory_bytes);
  set_if_known(object, "max_allocation_bytes", device.max_allocation_bytes);
  return object;
}

std::vector<Json> devices_json(const Inventory& inventory) {
  std::vector<Json> devices;
  for (const DeviceInfo& device : inventory.devices) {
    devices.push_back(device_json(device));
  }
  return devices;
}

Json backends_json(const Inventory& inventory) {
  Json backends = Json::array();
  for (const BackendListing& listing : inventory.backends) {
    Json object{{"name", listing.name}, {"device_count", listing.devices.size()}};
    set_if_known(object, "reason", listing.reason);
    set_if_known(object, "failed", listing.failed);
    if (!listing.devices.empty()) {
      object["isolated"] = listing.isolated;
    }
    backends.push_back(object);
  }
  return backends;
}

// By device and test: the best of the variants, or the first if none was measured.
using Peaks = std::map<std::pair<size_t, std::string>, const Result*>;

Peaks find_peaks(const Report& report) {
  Peaks peaks;
  for (const auto& [device, result] : report.entries) {
    const Result*& peak = peaks[{device, result.id.test}];
    if (peak == nullptr || is_better(result, *peak)) {
      peak = &result;
    }
  }
  return peaks;
}

void add_cache_findings(Json& object, const Result& result, double unit_size) {
  set_if_known(object, "working_set_bytes", result.working_set_bytes);
  set_if_known(object, "advertised_cache_bytes", result.advertised_cache_bytes);
  set_if_known(object, "effective_cache_bytes", result.effective_cache_bytes);
  for (const CurvePoint& point : result.curve) {
    Json size{{"bytes", point.bytes}, {"value", rounded(point.seconds / unit_size)}};
    set_if_known(size, "level", point.level);
    object["curve"].push_back(size);
  }
}

Json entry_json(const DeviceInfo& device, const Result& result, bool is_peak) {
  const clpeak_test& test = find_test(result.id.test);
  const UpstreamRow named = upstream_row(device.backend, result.id, is_peak);
  Json object = identity(device);
  object["category"] = named.category;
  object["test"] = named.test;
  object["metric"] = named.metric;
  object["unit"] = named.unit;
  object["display"] = test.description;
  if (result.status == ResultStatus::ok) {
    object["value"] = rounded(result.value / named.unit_size);
  } else {
    object["status"] = name_of(result.status);
    object["reason"] = result.reason;
    set_if_known(object, "cause", std::string(name_of(result.cause)));
  }
  object["id"] = result.id.test;
  object["variant"] = result.id.variant;
  object["selector"] = device.selector();
  set_if_known(object, "threads", result.id.threads);
  if (result.status == ResultStatus::ok) {
    object["verified"] = result.verified;
    object["samples"] = result.samples;
    object["spread"] = rounded(result.spread);
  }
  set_if_known(object, "clock_mhz", rounded(result.clock_mhz));
  if (const double hz = 1e6 * result.clock_mhz; hz > 0) {
    const bool is_time = test.unit == CLPEAK_UNIT_SECONDS;
    object[is_time ? "cycles" : "per_cycle"] =
        rounded(is_time ? result.value * hz : result.value / hz);
  }
  set_if_known(object, "ceiling", rounded(result.ceiling / named.unit_size));
  set_if_known(object, "shape", result.shape);
  object["revision"] = test.revision;
  set_if_known(object, "warnings", result.warnings);
  add_cache_findings(object, result, named.unit_size);
  for (const TimePoint& point : result.timeline) {
    Json moment{{"seconds", rounded(point.seconds)},
                {"value", rounded(point.value / named.unit_size)}};
    set_if_known(moment, "clock_mhz", rounded(point.clock_mhz));
    set_if_known(moment, "watts", rounded(point.watts));
    set_if_known(moment, "celsius", point.celsius);
    object["timeline"].push_back(moment);
  }
  return object;
}

}  // namespace

std::string report_json(const Report& report) {
  Json top = head();
  top["host"] = report.host;
  top["date"] = report.date;
  top["elapsed_seconds"] = rounded(report.elapsed_seconds);
  set_if_known(top, "cancelled", report.cancelled);
  top["backends"] = backends_json(report.inventory);
  top["devices"] = devices_json(report.inventory);
  const Peaks peaks = find_peaks(report);
  std::vector<Json> entries;
  for (const Entry& entry : report.entries) {
    entries.push_back(entry_json(report.inventory.devices[entry.device], entry.result,
                                 peaks.at({entry.device, entry.result.id.test}) == &entry.result));
  }
  return by_lines(top, "entries", entries);
}

std::string inventory_json(const Inventory& inventory) {
  Json top = head();
  top["backends"] = backends_json(inventory);
  return by_lines(top, "devices", devices_json(inventory));
}

std::string profiles_json(const Inventory& inventory, const std::vector<clpeak_profile>& profiles) {
  std::vector<Json> items;
  for (const clpeak_profile& profile : profiles) {
    Json object{{"selector", profile.device->selector},
                {"from_cache", profile.from_cache != 0},
                {"threads", profile.threads},
                {"provisional", profile.provisional != 0},
                {"absent_fields", split(names_of(profile.absent_fields), ',')},
                {"unsupported_fields", split(names_of(profile.unsupported_fields), ',')},
                {"failed_fields", split(names_of(profile.failed_fields), ',')},
                {"age_seconds", rounded(profile.age_seconds)}};
    for (const Field& field : profile_fields()) {
      object[field.value_name] = rounded(profile.*field.value);
      object[concat(field.name, "_uncertainty")] = rounded(profile.*field.uncertainty);
    }
    object["device"] = device_json(inventory.devices.at(items.size()));
    items.push_back(object);
  }
  Json top = head();
  top["backends"] = backends_json(inventory);
  return by_lines(top, "profiles", items);
}

std::string tests_json(const std::vector<std::string>& tests) {
  constexpr std::array unit_names{"", "flops", "ops", "bytes_per_second", "seconds"};
  std::vector<Json> items;
  for (const std::string& name : tests) {
    const clpeak_test& test = find_test(name);
    items.push_back({{"id", test.name},
                     {"description", test.description},
                     {"unit", unit_names.at(static_cast<size_t>(test.unit))},
                     {"higher_is_better", test.higher_is_better != 0},
                     {"revision", test.revision}});
  }
  return by_lines(head(), "tests", items);
}

}  // namespace clpeak
