#pragma once

#include <optional>
#include <string>

#include "tuning_choice.hpp"

namespace clpeak::cli {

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
  std::optional<ProfileArguments> profile;  // for `clpeak profile`
  std::optional<TuningArguments> tuning;    // for `clpeak tuning`
  std::string devices;
  std::string tests;
  std::optional<std::string> json_file;
  double time_scale = 1;
  double sustained_seconds = 0;
  std::string cpu_max_isa;
  bool list_devices = false;
  bool list_tests = false;
  bool verbose = false;
  // Set by --help and --version: print this and do nothing else.
  std::optional<std::string> answer;
};

// Throws a Stop.
Arguments parse_arguments(int count, const char* const* words);

}  // namespace clpeak::cli
