#include "tuning/database.hpp"

#include <algorithm>

#include "os/files.hpp"
#include "records/document.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace clpeak::tuning {
namespace {

constexpr const char* format_name = "clpeak-tuning";

Parameters read_parameters(const JsonNode& place, const Entry& entry) {
  return place.checked([&] { return entry.parse(place.text()); });
}

Trial read_trial(const JsonNode& place, const Entry& entry) {
  place.allow_only({"parameters", "seconds", "failure", "built_in"});
  Trial trial{read_parameters(place["parameters"], entry),
              place.has("seconds") ? place["seconds"].number() : 0,
              place.has("failure") ? place["failure"].text() : "",
              place.has("built_in") && place["built_in"].truth()};
  place.checked([&] { check_trial(trial); });
  return trial;
}

gemm::Shape read_shape(const JsonNode& place) {
  place.allow_only({"sizes", "transposes", "row_major"});
  gemm::Shape shape = place.checked(
      [&] { return gemm::parse_shape(place["sizes"].text(), place["transposes"].text()); });
  shape.is_row_major = place["row_major"].truth();
  return shape;
}

Entry read_entry(const JsonNode& place, uint64_t version) {
  place.allow_only(
      {"device", "kernel", "precision", "tuner", "size", "shape", "parameters", "trials"});
  const JsonNode device = place["device"];
  device.allow_only({"name", "architecture", "vendor", "type", "compute_units", "clock_mhz"});
  Entry entry;
  entry.device = device.checked([&] {
    return normalised({device["type"].text(), device["vendor"].text(),
                       device["architecture"].text(), device["name"].text()});
  });
  entry.compute_units = device["compute_units"].whole_number();
  entry.clock_mhz = device["clock_mhz"].whole_number();
  const std::string kernel = place["kernel"].text();
  place["kernel"].checked(
      [&] { entry.set_kernel(version < 3 ? kernel_named(kernel).name : kernel); });
  if (place.has("shape")) {
    entry.shape = read_shape(place["shape"]);
  }
  entry.precision =
      place["precision"].checked([&] { return &precision_named(place["precision"].text()); });
  entry.tuner = place["tuner"].text();
  entry.size = place["size"].whole_number();
  entry.chosen = read_parameters(place["parameters"], entry);
  for (const JsonNode& trial : place["trials"].items()) {
    entry.trials.push_back(read_trial(trial, entry));
  }
  place.checked([&] { check_entry(entry); });
  return entry;
}

// An entry starts a line, and each of its trials has one.
std::string entry_text(const Entry& entry) {
  std::string text = compact_json({{"device",
                                    {{"name", entry.device.name},
                                     {"architecture", entry.device.architecture},
                                     {"vendor", entry.device.vendor},
                                     {"type", entry.device.type},
                                     {"compute_units", entry.compute_units},
                                     {"clock_mhz", entry.clock_mhz}}},
                                   {"kernel", entry.kernel_name()},
                                   {"precision", entry.precision->letter},
                                   {"tuner", entry.tuner},
                                   {"size", entry.size},
                                   {"parameters", text_of(entry.chosen)}});
  text.pop_back();
  if (const auto& shape = entry.shape) {
    text += R"(,"shape":)" + compact_json({{"sizes", shape->sizes()},
                                           {"transposes", shape->transposes()},
                                           {"row_major", shape->is_row_major}});
  }
  std::vector<std::string> lines;
  for (const Trial& trial : entry.trials) {
    nlohmann::ordered_json object{{"parameters", text_of(trial.parameters)}};
    if (trial.failure.empty()) {
      object["seconds"] = trial.seconds;
    } else {
      object["failure"] = trial.failure;
    }
    if (trial.is_rough_built_in) {
      object["built_in"] = true;
    }
    lines.push_back("  " + compact_json(object));
  }
  return formatted("{},\"trials\":[\n{}]}}", text, join(lines, ",\n"));
}

}  // namespace

Entries parse_database(const std::string& path, const std::string& contents) {
  if (contents.empty()) {
    return {};
  }
  const Document document(path, contents);
  const JsonNode root = document.root();
  if (!root.has("format") || root["format"].text() != format_name) {
    root.refuse(root.has("kernel_family") ? "this is a result of CLBlast's tuner; import it instead"
                                          : "this is not a tuning database");
  }
  const uint64_t version = root["format_version"].whole_number();
  if (version < 1 || version > database_format_version) {
    root["format_version"].refuse(
        formatted("this release reads versions 1 to {} of the format, not {}",
                  database_format_version, version));
  }
  root.allow_only({"format", "format_version", "entries"});
  Entries entries;
  for (const JsonNode& entry : root["entries"].items()) {
    entries.push_back(read_entry(entry, version));
  }
  return entries;
}

std::string database_text(const Entries& entries) {
  std::vector<std::string> texts;
  int version = 1;
  for (const Entry& entry : entries) {
    texts.push_back(entry_text(entry));
    const bool has_a_mark = std::ranges::any_of(entry.trials, &Trial::is_rough_built_in);
    version = std::max(version, entry.shape || entry.kernel == nullptr ? 3 : has_a_mark ? 2 : 1);
  }
  return formatted("{{\"format\":\"{}\",\"format_version\":{},\"entries\":[\n{}\n]}}\n",
                   format_name, version, join(texts, ",\n"));
}

Entries load_database(const std::string& path) {
  return parse_database(path, os::read_whole_file(path, largest_document).value_or(""));
}

void save_database(const std::string& path, const Entries& entries) {
  const std::string text = database_text(entries);
  if (text.size() > largest_document) {
    throw CallError(CLPEAK_ERROR_IO,
                    formatted("cannot write {}: it would pass {}; use another database",
                              in_quotes(path), byte_size(largest_document)));
  }
  os::save_file(path, text);
}

void update_database(const std::string& path, const Entries& entries) {
  const os::Descriptor turn = os::lock_folder_of(path);
  save_database(path, merged(load_database(path), entries));
}

}  // namespace clpeak::tuning
