#pragma once

#include <optional>
#include <string>
#include <vector>

#include "outputs.hpp"
#include "selection.hpp"
#include "tuning_choice.hpp"

namespace clpeak::cli {

enum class Command { measure, list_devices, list_tests, profile, tuning, compare, report };

struct ProfileArguments {
  std::string fields;
  double budget_seconds = 0;
  std::string cache_folder;
  bool no_cache = false;
  bool refresh = false;
  bool cache_only = false;
};

struct TuningArguments {
  TuningChoice choice{.precisions = "S"};
  // Of a device that is not here.
  std::string name;
  std::string vendor;
  std::string architecture;
  clpeak_device_type type = 0;
};

struct Arguments {
  Command command = Command::measure;
  Selection selection;
  FileNames files;
  bool verbose = false;
  bool describe = false;

  clpeak_measure_options measuring{.struct_size = sizeof(clpeak_measure_options)};
  std::string cpu_max_isa;
  std::string legacy_width;  // the one line to print, such as "float4"

  std::vector<std::string> inputs;  // of `compare` and `report`
  std::string baseline;
  std::optional<double> fail_below_percent;
  bool any_device = false;
  double tolerance_percent = 0;

  ProfileArguments profile;
  TuningArguments tuning;

  // Set by --help and its like: print this and do nothing else.
  std::optional<std::string> answer;
};

// Throws a Stop.
Arguments parse_arguments(int count, const char* const* words);

}  // namespace clpeak::cli
