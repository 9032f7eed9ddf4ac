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

'clpeak profile' gives a device's main rates in milliseconds; it has a --help of its own.

Example: clpeak --devices cuda --tests compute,bandwidth.global --json-file run.json

Exit status: 0 done, 1 a measurement failed, 2 bad arguments, 130 interrupted.)";

constexpr const char* profile_footer =
    R"(Fields: fp32, fp64, fp16, bf16, int32, int8_dot, matrix_fp16, matrix_bf16, matrix_int8,
memory, upload, download, launch; or default, offload (the last three) and all.)";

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
  if (word.starts_with("pro")) {
    flag = "clpeak profile";
  } else if (guess.find(word) != std::string::npos) {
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

void add_measuring_flags(CLI::App& app, Arguments& arguments, std::vector<std::string>& tests) {
  app.footer(footer);
  app.add_option("--tests", tests, "Which tests to run (default: all)")->option_text("LIST");
  CLI::Option* list_devices = app.add_flag("--list-devices", arguments.list_devices,
                                           "List devices, and why a backend has none");
  app.add_flag("--list-tests", arguments.list_tests, "List tests")->excludes(list_devices);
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
}

void add_profile_flags(CLI::App& app, ProfileArguments& profile, std::vector<std::string>& fields) {
  app.name("clpeak profile");
  app.description("Gives a device's main rates in milliseconds, and keeps them in a cache.");
  app.footer(profile_footer);
  app.add_option("--fields", fields, "What to measure (default: fp32,memory)")->option_text("LIST");
  app.add_option("--budget", profile.budget_seconds, "The most time to spend on each device")
      ->option_text("SECONDS")
      ->check(CLI::Range(0.0001, 3600.0));
  CLI::Option* no_cache =
      app.add_flag("--no-cache", profile.no_cache, "Neither read nor write the cache");
  CLI::Option* refresh = app.add_flag("--refresh", profile.refresh, "Measure again, and keep that")
                             ->excludes(no_cache);
  app.add_flag("--cache-only", profile.cache_only, "Never measure; fail if the cache lacks it")
      ->excludes(no_cache, refresh);
  app.add_option("--cache-folder", profile.cache_folder, "Default: $XDG_CACHE_HOME/clpeak")
      ->option_text("FOLDER");
}

}  // namespace

Arguments parse_arguments(int count, const char* const* words) {
  Arguments arguments;
  std::vector<std::string> devices;
  std::vector<std::string> tests;
  std::vector<std::string> fields;
  CLI::App app("Measures what this machine's CPUs and GPUs can really do.", "clpeak");
  app.allow_extras();
  app.get_formatter()->column_width(24);
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", std::string("clpeak version: ") + clpeak_version(),
                       "Print the version");
  app.add_option("--devices", devices, "What to measure (default: the CPU and every GPU)")
      ->option_text("LIST");
  if (count > 1 && std::string_view(words[1]) == "profile") {
    add_profile_flags(app, arguments.profile.emplace(), fields);
    --count;
    ++words;
  } else {
    add_measuring_flags(app, arguments, tests);
  }
  const CLI::Option* json_file =
      app.add_option("--json-file", "Save as JSON; '-' is standard output")->option_text("FILE");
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
  if (arguments.profile) {
    arguments.profile->fields = joined(fields, "--fields");
  }
  if (arguments.sustained_seconds > 0 && tests.empty()) {
    arguments.tests = "compute.fp32";
  }
  if (json_file->count() > 0) {
    arguments.json_file = json_file->as<std::string>();
  }
  return arguments;
}

}  // namespace clpeak::cli
