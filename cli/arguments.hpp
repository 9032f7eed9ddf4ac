#pragma once

#include <optional>
#include <stdexcept>
#include <string>

namespace clpeak::cli {

struct ProfileArguments {
  std::string fields;
  double budget_seconds = 0;
  std::string cache_folder;
  bool no_cache = false;
  bool refresh = false;
  bool cache_only = false;
};

struct Arguments {
  std::optional<ProfileArguments> profile;  // for `clpeak profile`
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

// Its text is one line that names the fault.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

Arguments parse_arguments(int count, const char* const* words);

}  // namespace clpeak::cli
