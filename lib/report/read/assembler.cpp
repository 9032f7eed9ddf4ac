#include "report/read/assembler.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/catalogue.hpp"
#include "core/data_type.hpp"
#include "core/text.hpp"
#include "report/members.hpp"

namespace clpeak {
namespace {

template <class Number>
void read_whole(const Record& record, const char* key, Number& number) {
  number = static_cast<Number>(record.whole_number(key, std::numeric_limits<Number>::max()));
}

// Nothing for a name that a later version has added.
template <class Enum>
std::optional<Enum> value_named(std::string_view name) {
  for (int value = 0; value < 64; ++value) {
    if (!name.empty() && name == name_of(static_cast<Enum>(value))) {
      return static_cast<Enum>(value);
    }
  }
  return std::nullopt;
}

uint64_t read_types(const Record& record, const char* key) {
  uint64_t types = 0;
  for (const std::string& name : record.list(key)) {
    if (const auto type = value_named<DataType>(name)) {
      types |= CLPEAK_TYPE_BIT(static_cast<int>(*type));
    }
  }
  return types;
}

DeviceInfo read_device(const Record& record) {
  DeviceInfo device{.backend = backend_from_upstream(record.required_text("backend")),
                    .name = record.text("device"),
                    .vendor = record.text("vendor"),
                    .platform = record.text("platform"),
                    .driver = record.text("driver"),
                    .architecture = record.text("architecture"),
                    .uuid = record.text("uuid"),
                    .pci_address = record.text("pci_address"),
                    .instruction_sets = join(record.list("instruction_sets"), " "),
                    .compute_types = read_types(record, "compute_types"),
                    .matrix_types = read_types(record, "matrix_types"),
                    .assembly_only_types = read_types(record, "assembly_only_types"),
                    .local_memory_is_dedicated = record.truth("local_memory_is_dedicated")};
  for_each_limit(device,
                 [&record](const char* key, auto& number) { read_whole(record, key, number); });
  const auto* type =
      std::find(device_type_names.begin() + 1, device_type_names.end(), record.text("type"));
  device.type = type != device_type_names.end()
                    ? static_cast<DeviceType>(type - device_type_names.begin())
                : device.backend == "cpu" ? DeviceType::cpu
                                          : DeviceType::unknown;
  const std::string selector = record.text("selector");
  if (const size_t colon = selector.find(':'); colon != std::string::npos) {
    const uint64_t index = parse_unsigned(selector.substr(colon + 1)).value_or(UINT64_MAX);
    if (index > UINT32_MAX) {
      record.refuse(concat("the selector ", in_quotes(selector), " does not end in an index"));
    }
    device.index = static_cast<uint32_t>(index);
  }
  return device;
}

// No member of a record holds a null character.
std::string key_by_name(const Record& record) {
  return concat(record.required_text("backend"), '\0', record.text("platform"), '\0',
                record.text("device"));
}

void read_outcome(const Record& record, double unit_size, Result& result) {
  const std::string status = lower_case(record.text("status"));
  if (!status.empty() && status != name_of(ResultStatus::ok)) {
    const auto known = value_named<ResultStatus>(status);
    if (!known) {
      record.refuse(concat("unknown status ", in_quotes(status)));
    }
    result.status = *known;
    result.reason = record.text("reason");
    result.cause = value_named<Cause>(record.text("cause")).value_or(Cause::none);
    return;
  }
  const std::optional<double> value = record.number("value");
  if (!value || *value < 0) {
    record.refuse(value ? "'value' is negative"
                        : "the row has neither a 'value' nor a 'status' that says why not");
  }
  // Upstream writes such values where its timer failed.
  if (!(*value > 1e-30 && *value < 1e30)) {
    result.status = ResultStatus::skipped;
    result.reason = "the file's value is zero or not finite";
    return;
  }
  result.value = *value * unit_size;
}

void read_details(const Record& record, double unit_size, Result& result) {
  result.verified = record.truth("verified");
  read_whole(record, "samples", result.samples);
  result.spread = record.amount("spread");
  result.clock_mhz = record.amount("clock_mhz");
  result.ceiling = record.amount("ceiling") * unit_size;
  result.shape = record.text("shape");
  result.warnings = record.list("warnings");
  read_whole(record, "working_set_bytes", result.working_set_bytes);
  read_whole(record, "advertised_cache_bytes", result.advertised_cache_bytes);
  read_whole(record, "effective_cache_bytes", result.effective_cache_bytes);
  record.for_each_point("curve", [&](const Record& point) {
    result.curve.push_back({point.whole_number("bytes", UINT64_MAX),
                            point.amount("value") * unit_size, point.text("level")});
  });
  record.for_each_point("timeline", [&](const Record& point) {
    result.timeline.push_back({point.amount("seconds"), point.amount("value") * unit_size,
                               point.amount("clock_mhz"), point.amount("watts"),
                               point.number("celsius").value_or(0)});
  });
}

clpeak_unit unit_of(const Record& record, const std::string& id, const UpstreamUnit& given) {
  const clpeak_test* test = test_named(id);
  if (test == nullptr) {
    return given.unit;
  }
  // Upstream 1.x gives integer rates in "gflops".
  if (test->unit != given.unit &&
      !(test->unit == CLPEAK_UNIT_OPS && given.unit == CLPEAK_UNIT_FLOPS)) {
    record.refuse(concat(id, " is not measured in ", in_quotes(given.name)));
  }
  return test->unit;
}

}  // namespace

Assembler::Assembler(const Record& head) {
  const uint64_t format = head.whole_number("format_version", UINT32_MAX);
  const uint64_t schema = head.whole_number("schema_version", UINT32_MAX);
  if (format > upstream_format_version || schema > schema_version) {
    head.refuse(concat("it has format version ", format, " and schema version ", schema,
                       "; this libclpeak reads up to ", upstream_format_version, " and ",
                       schema_version, ", so a later one is needed"));
  }
  report_.run = {.host = head.text("host"),
                 .date = head.text("date"),
                 .os = head.text("os"),
                 .version = head.text("clpeak_version"),
                 .elapsed_seconds = head.amount("elapsed_seconds"),
                 .cancelled = head.truth("cancelled"),
                 .from_upstream = schema == 0};
}

void Assembler::add_backend(const Record& record) {
  if (report_.inventory.backends.size() >= 8 * backend_names.size()) {
    record.refuse("there are too many backends");
  }
  report_.inventory.backends.push_back({.name = record.required_text("name"),
                                        .devices = std::vector<DeviceInfo>(record.whole_number(
                                            "device_count", most_devices_in_a_file)),
                                        .reason = record.text("reason"),
                                        .failed = record.truth("failed"),
                                        .isolated = record.truth("isolated"),
                                        .advice = record.text("advice")});
}

size_t Assembler::add_device(const Record& record) {
  DeviceInfo device = read_device(record);
  std::vector<DeviceInfo>& devices = report_.inventory.devices;
  if (devices.size() >= most_devices_in_a_file) {
    record.refuse(concat("there are more than ", most_devices_in_a_file, " devices"));
  }
  if (const std::string selector = record.text("selector"); !selector.empty()) {
    devices_[selector].push_back(devices.size());
  } else {
    device.index =
        static_cast<uint32_t>(std::ranges::count(devices, device.backend, &DeviceInfo::backend));
  }
  devices_[key_by_name(record)].push_back(devices.size());
  devices.push_back(std::move(device));
  return devices.size() - 1;
}

size_t Assembler::device_of(const Record& record, const UpstreamRow& named, const RowId& own_id) {
  const std::string selector = record.text("selector");
  const std::string device = selector.empty() ? key_by_name(record) : selector;
  const bool is_own = !own_id.test.empty();
  const size_t earlier =
      times_seen_[is_own ? concat(device, '\0', own_id.test, '\0', own_id.variant)
                         : concat(device, '\0', named.test, '\0', named.metric)]++;
  if (earlier > 0 && is_own) {
    record.refuse(concat("the row ",
                         in_quotes(concat(device, ' ', own_id.test, ' ', own_id.variant)),
                         " is given twice; a file holds one run"));
  }
  const std::vector<size_t>& known = devices_[device];
  return earlier < known.size() ? known[earlier] : add_device(record);
}

void Assembler::add_entry(const Record& record) {
  if (report_.entries.size() >= most_rows_in_a_file) {
    record.refuse(concat("there are more than ", most_rows_in_a_file, " rows"));
  }
  const UpstreamUnit* unit = upstream_unit(lower_case(record.required_text("unit")));
  if (unit == nullptr) {
    record.refuse(concat("unknown unit ", in_quotes(record.text("unit"))));
  }
  const std::string category = record.text("category");
  const UpstreamRow named{category.empty() ? unit->category : category,
                          record.required_text("test"), record.required_text("metric"),
                          std::string(unit->name), unit->size};
  RowId id{record.text("id"), record.text("variant")};
  read_whole(record, "threads", id.threads);
  Entry entry{.device = device_of(record, named, id), .named = named};
  if (id.test.empty()) {
    id = row_called(report_.inventory.devices[entry.device].backend, named)
             .value_or(RowId{named.test, named.metric});
  } else {
    report_.run.from_upstream = false;
  }
  entry.unit = unit_of(record, id.test, *unit);
  entry.result.id = std::move(id);
  read_whole(record, "revision", entry.revision);
  read_outcome(record, unit->size, entry.result);
  read_details(record, unit->size, entry.result);
  report_.entries.push_back(std::move(entry));
}

}  // namespace clpeak
