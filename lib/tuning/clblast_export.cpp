#include "tuning/clblast_export.hpp"

#include <algorithm>

#include "records/document.hpp"
#include "support/text.hpp"
#include "tuning/look_up.hpp"

namespace clpeak::tuning {
namespace {

using Group = std::vector<const Entry*>;

void for_each_group(const Entries& entries,
                    const std::function<void(const Purpose&, const Group&)>& visit) {
  for (const Kernel& kernel : kernels()) {
    for (const Precision& precision : precisions()) {
      const Purpose purpose{kernel, precision};
      if (const Group group = largest_entries(entries, purpose); !group.empty()) {
        visit(purpose, group);
      }
    }
  }
}

void add_arguments(nlohmann::ordered_json& root, const Entry& entry) {
  const char* two = entry.precision->is_complex ? "2+0.5i" : "2.000000";
  for (const std::string& argument : split(entry.kernel->files.arguments, ' ')) {
    const std::vector<std::string> sides = split(argument, '=');
    const bool is_scalar = argument == "alpha" || argument == "beta";
    root["arg_" + sides[0]] = sides.size() > 1 ? sides[1]
                              : is_scalar      ? two
                                               : std::to_string(entry.size);
  }
}

// Readers take the least time for the best set, so one that beat the chosen set in passing, and
// then lost the closer race, is left out. The chosen one comes first, and so wins a tie.
std::vector<Trial> results_of(const Entry& entry, const TunerRun& run) {
  std::vector<Trial> results{*entry.trial_of(entry.chosen)};
  std::ranges::copy_if(entry.trials, std::back_inserter(results), [&](const Trial& trial) {
    const auto only_differs_in_its_own = [&](const auto& parameter) {
      return run.lone_parameter.empty() || parameter.first == run.lone_parameter ||
             parameter.second == entry.chosen.at(parameter.first);
    };
    return trial.parameters != entry.chosen && trial.seconds >= results.front().seconds &&
           std::ranges::all_of(trial.parameters, only_differs_in_its_own);
  });
  for (Trial& result : results) {
    std::erase_if(result.parameters, [&](const auto& parameter) {
      return !run.lone_parameter.empty() && parameter.first != run.lone_parameter;
    });
    result.parameters["PRECISION"] = static_cast<uint32_t>(entry.precision->code);
  }
  return results;
}

std::string tuner_json(const Entry& entry, const TunerRun& run) {
  const std::vector<Trial> results = results_of(entry, run);
  nlohmann::ordered_json root{{"kernel_family", run.family},
                              {"precision", std::to_string(entry.precision->code)},
                              {"best_kernel", run.function},
                              {"best_time", formatted("{:.4f}", 1000 * results.front().seconds)},
                              {"best_parameters", text_of(results.front().parameters)}};
  add_arguments(root, entry);
  const Identity& device = entry.device;
  root.update({{"clblast_device_type", device.type},
               {"clblast_device_vendor", device.vendor},
               {"clblast_device_architecture", device.architecture},
               {"clblast_device_name", device.name},
               {"device", device.name},
               {"platform_vendor", ""},
               {"platform_version", ""},
               {"device_vendor", device.vendor},
               {"device_type", device.type},
               {"device_core_clock", std::to_string(entry.clock_mhz)},
               {"device_compute_units", std::to_string(entry.compute_units)},
               {"device_extra_info", "timed by " + entry.tuner}});
  for (const Trial& result : results) {
    root["results"].push_back({{"kernel", run.function},
                               {"time", 1000 * result.seconds},
                               {"parameters", result.parameters}});
  }
  return root.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?';
    literal += is_plain ? std::string(1, letter)
                        : formatted("\\{}{}{}", byte / 64, byte / 8 % 8, byte % 8);
  }
  return literal + '"';
}

std::string device_row(const std::string& name, const Parameters& set) {
  constexpr size_t slots = 16;
  std::vector<std::string> values;
  for (const auto& [parameter, value] : set) {
    values.push_back(std::to_string(value));
  }
  values.resize(slots, "0");
  return formatted("          {{ {}, Params{{ {} }} }},\n", name, join(values, ", "));
}

// `named` get a row each, and the default is the best across `all`.
std::string architecture_block(const std::string& architecture, const Group& named,
                               const Group& all, const Purpose& purpose) {
  constexpr size_t name_length = 50;
  std::string text = formatted("        {{ {}, {{\n", string_literal(architecture));
  for (const Entry* entry : named) {
    std::string name = entry->device.name;
    name.resize(name_length, ' ');
    text += device_row(formatted("Name{{{}}}", string_literal(name)), entry->chosen);
  }
  return formatted(
      "{}{}        }} }},\n", text,
      device_row("kDeviceNameDefault", best_across(all, purpose).value_or(all.front()->chosen)));
}

std::string vendor_block(const std::string& type, const std::string& vendor,
                         const std::string& architectures) {
  return formatted("    {{\n      kDeviceType{}, {}, {{\n{}      }}\n    }},\n",
                   type == "accelerator" ? "Accelerator" : type, string_literal(vendor),
                   architectures);
}

std::string database_header(const Purpose& purpose, const Group& all) {
  std::map<std::pair<std::string, std::string>, Group> vendors;
  for (const Entry* entry : all) {
    vendors[{entry->device.type, entry->device.vendor}].push_back(entry);
  }
  std::vector<std::string> names = split(purpose.kernel.parameters, ' ');
  std::ranges::transform(names, names.begin(), string_literal);
  std::string text = formatted(
      "namespace clblast {{\nnamespace database {{\n\nconst DatabaseEntry {}{} = {{\n  \"{}\", "
      "Precision::k{}, {{{}}}, {{\n",
      purpose.kernel.name, purpose.precision.name, purpose.kernel.name, purpose.precision.name,
      join(names, ", "));
  for (const auto& [vendor, devices] : vendors) {
    std::map<std::string, Group> architectures;
    for (const Entry* entry : devices) {
      architectures[entry->device.architecture].push_back(entry);
    }
    std::string blocks;
    for (const auto& [architecture, group] : architectures) {
      blocks += architecture.empty() ? "" : architecture_block(architecture, group, group, purpose);
    }
    blocks += architecture_block("default", architectures[""], devices, purpose);
    text += vendor_block(vendor.first, vendor.second, blocks);
  }
  return formatted("{}{}  }}\n}};\n\n}} // namespace database\n}} // namespace clblast\n", text,
                   vendor_block("All", "default", architecture_block("default", {}, all, purpose)));
}

}  // namespace

Entries without_harm(const Entries& entries, clpeak_export_format format, const Warn& warn) {
  Entries kept;
  for (Entry entry : entries) {
    if (entry.kernel == nullptr || entry.shape) {
      continue;  // CLBlast's formats have no place for it
    }
    if (format == CLPEAK_EXPORT_TUNER_JSON && entry.tuner == clblast_tuner) {
      kept.push_back(std::move(entry));
      continue;
    }
    if (entry.leaves_the_built_in_set()) {
      continue;  // CLBlast has its winner already
    }
    const Purpose purpose{*entry.kernel, *entry.precision};
    if (const auto fault = why_unfit(purpose, entry.chosen)) {
      warn(formatted("the stored {} in {} of {} is left out: {}", entry.kernel->name,
                     entry.precision->letter, in_quotes(entry.device.name), *fault));
    }
    if (auto best = best_across({&entry}, purpose)) {
      entry.chosen = std::move(*best);
      std::erase_if(entry.trials, [&](const Trial& trial) {
        return why_unfit(purpose, trial.parameters).has_value();
      });
      kept.push_back(std::move(entry));
    }
  }
  return kept;
}

Files tuner_files(const Entries& entries) {
  Files files;
  for_each_group(entries, [&](const Purpose& purpose, const Group& group) {
    for (size_t index = 0; index < group.size(); ++index) {
      for (const TunerRun& run : runs_of(purpose.kernel)) {
        files[formatted("clblast_{}_{}{}.json", run.family, purpose.precision.code,
                        index == 0 ? "" : formatted("_device{}", index + 1))] =
            tuner_json(*group[index], run);
      }
    }
  });
  return files;
}

Files database_headers(const Entries& entries) {
  Files files;
  for_each_group(entries, [&](const Purpose& purpose, const Group& group) {
    files[formatted("{}_{}.hpp", purpose.kernel.files.family, purpose.precision.code)] =
        database_header(purpose, group);
  });
  return files;
}

}  // namespace clpeak::tuning
