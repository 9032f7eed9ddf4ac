#pragma once

#include <clpeak/clpeak.hpp>
#include <optional>
#include <string>
#include <vector>

#include "cli/shape_flags.hpp"
#include "cli/stop.hpp"

namespace clpeak::tune {

struct Arguments {
  cli::ExitStatus (*command)(Context&, const Arguments&) = nullptr;
  std::string devices;
  TuningOptions tuning;
  std::string routines;
  cli::ShapeFlags shapes;
  uint64_t size = 0;
  double budget_seconds = 120;
  double timeout_seconds = 0;
  size_t jobs = 0;
  size_t most_plans = SIZE_MAX;  // for each shape
  std::string json_file;
  std::vector<std::string> files;
  ExportFormat format = ExportFormat::tuner_json;
  std::string folder = ".";
  bool verbose = false;
  // Set by --help and --version: print this and do nothing else.
  std::optional<std::string> answer;
};

// Throws a Stop.
Arguments parse_arguments(int count, const char* const* words);

}  // namespace clpeak::tune
