#include "arguments.hpp"

#include <clpeak/clpeak.h>

#include <CLI/CLI.hpp>
#include <vector>

#include "common/nearest.hpp"

namespace clpeak::cli {
namespace {

constexpr const char* footer =
    R"(Devices: cpu, cuda, opencl or vulkan, with an optional index (cuda:1); gpu; all;
uuid:ID; pci:ADDRESS. Tests: a name, or a prefix that ends at a dot.

Example: clpeak --devices cuda --tests compute,bandwidth.global --json-file run.json

Exit status: 0 done, 1 a measurement failed, 2 bad arguments, 130 interrupted.)";

[[noreturn]] void refuse_extra(const CLI::App& app, const std::string& word) {
  std::vector<std::string> flags;
  for (const CLI::Option* option : app.get_options()) {
    flags.push_back("--" + option->get_lnames().front());
  }
  const std::string name = word.substr(0, word.find('='));
  const std::string guess = nearest(CLI::detail::to_lower(name), flags);
  if (word.starts_with('-')) {
    throw UsageError("unknown flag '" + name + "'; did you mean '" + guess + "'?");
  }
  uint32_t selected = 0;
  std::string flag = "--devices " + word;
  if (guess.find(word) != std::string::npos) {
    flag = guess;
  } else if (clpeak_test_is_selected(nullptr, word.c_str(), clpeak_test_at(0)->name, &selected) ==
             CLPEAK_OK) {
    flag = "--tests " + word;
  }
  throw UsageError("unexpected argument '" + word + "'; did you mean '" + flag + "'?");
}

// An empty list would quietly mean everything, as when a script's variable is unset.
std::string joined(const std::vector<std::string>& lists, const char* flag) {
  for (const std::string& list : lists) {
    if (list.find_first_not_of(", \t") == std::string::npos) {
      throw UsageError(std::string(flag) + " needs at least one name");
    }
  }
  return CLI::detail::join(lists, ",");
}

}  // namespace

Arguments parse_arguments(int count, const char* const* words) {
  Arguments arguments;
  std::vector<std::string> devices;
  std::vector<std::string> tests;
  CLI::App app("Measures what this machine's CPUs and GPUs can really do.", "clpeak");
  app.footer(footer);
  app.allow_extras();
  app.get_formatter()->column_width(24);
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", std::string("clpeak version: ") + clpeak_version(),
                       "Print the version");
  app.add_option("--devices", devices, "What to measure (default: the CPU and every GPU)")
      ->option_text("LIST");
  app.add_option("--tests", tests, "Which tests to run (default: all)")->option_text("LIST");
  CLI::Option* list_devices = app.add_flag("--list-devices", arguments.list_devices,
                                           "List devices, and why a backend has none");
  app.add_flag("--list-tests", arguments.list_tests, "List tests")->excludes(list_devices);
  const CLI::Option* json_file =
      app.add_option("--json-file", "Save as JSON; '-' is standard output")->option_text("FILE");
  app.add_option("--time-scale", arguments.time_scale, "Spend this many times as long on each test")
      ->option_text("FACTOR")
      ->check(CLI::Range(0.01, 1000.0));
  app.add_option("--sustained", arguments.sustained_seconds,
                 "Hold each test (default: compute.fp32) to show throttling")
      ->option_text("SECONDS")
      ->check(CLI::Range(0.1, 86400.0));
  app.add_option("--cpu-max-isa", arguments.cpu_max_isa,
                 "Use no later instruction set than this, such as avx2_fma")
      ->option_text("ISA");
  app.add_flag("--verbose", arguments.verbose, "Show phases, raced shapes and drivers' output");
  try {
    app.parse(count, words);
  } catch (const CLI::CallForHelp&) {
    return {.answer = app.help()};
  } catch (const CLI::CallForVersion& version) {
    return {.answer = std::string(version.what()) + '\n'};
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  if (const std::vector<std::string> extras = app.remaining(); !extras.empty()) {
    refuse_extra(app, extras.front());
  }
  arguments.devices = joined(devices, "--devices");
  arguments.tests = joined(tests, "--tests");
  if (arguments.sustained_seconds > 0 && tests.empty()) {
    arguments.tests = "compute.fp32";
  }
  if (json_file->count() > 0) {
    arguments.json_file = json_file->as<std::string>();
  }
  return arguments;
}

}  // namespace clpeak::cli
