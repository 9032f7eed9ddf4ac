#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/tuning_choice.hpp"

namespace clpeak::tune {

struct Arguments {
  enum class Command { tune, bench, import_files, export_files };

  Command command = Command::tune;
  std::string devices;
  cli::TuningChoice choice;
  std::string routines;
  uint64_t size = 0;
  double budget_seconds = 120;
  double timeout_seconds = 0;
  size_t jobs = 0;
  std::string json_file;
  std::vector<std::string> files;
  clpeak_export_format format = CLPEAK_EXPORT_TUNER_JSON;
  std::string folder = ".";
  bool verbose = false;
  // Set by --help and --version: print this and do nothing else.
  std::optional<std::string> answer;
};

// Throws a Stop.
Arguments parse_arguments(int count, const char* const* words);

}  // namespace clpeak::tune
