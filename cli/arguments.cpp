#include "arguments.hpp"

#include "parsing.hpp"

namespace clpeak::cli {
namespace {

constexpr const char* footer =
    R"(Devices: cpu, cuda, opencl or vulkan, with an optional index (cuda:1); gpu; all;
uuid:ID; pci:ADDRESS. Tests: a name, or a prefix that ends at a dot.

'clpeak profile' gives a device's main rates in milliseconds, and 'clpeak tuning' its
parameters for CLBlast. Each has a --help of its own.

Example: clpeak --devices cuda --tests compute,bandwidth.global --json-file run.json

Exit status: 0 done, 1 a measurement failed, 2 bad arguments, 130 interrupted.)";

constexpr const char* profile_footer =
    R"(Fields: fp32, fp64, fp16, bf16, int32, int8_dot, matrix_fp16, matrix_bf16, matrix_int8,
memory, upload, download, launch; or default, offload (the last three), tuning and all.)";

[[noreturn]] void refuse_extra(const CLI::App& app, const std::string& word) {
  const std::string guess = nearest_flag(app, word);
  uint32_t selected = 0;
  std::string flag = "--devices " + word;
  if (word.starts_with("pro")) {
    flag = "clpeak profile";
  } else if (word.starts_with("tun")) {
    flag = "clpeak tuning";
  } else if (guess.find(word) != std::string::npos) {
    flag = guess;
  } else if (clpeak_test_is_selected(nullptr, word.c_str(), clpeak_test_at(0)->name, &selected) ==
             CLPEAK_OK) {
    flag = "--tests " + word;
  }
  throw Stop(bad_input, "unexpected argument '" + word + "'; did you mean '" + flag + "'?");
}

void add_measuring_flags(CLI::App& app, Arguments& arguments) {
  app.footer(footer);
  add_list(app, "--tests", arguments.tests, "Which tests to run (default: all)");
  CLI::Option* list_devices = app.add_flag("--list-devices", arguments.list_devices,
                                           "List devices, and why a backend has none");
  app.add_flag("--list-tests", arguments.list_tests, "List tests")->excludes(list_devices);
  app.add_option("--time-scale", arguments.time_scale, "Spend this many times as long on each test")
      ->option_text("FACTOR")
      ->check(is_between(0.01, 1000.0));
  app.add_option("--sustained", arguments.sustained_seconds,
                 "Hold each test (default: compute.fp32) to show throttling")
      ->option_text("SECONDS")
      ->check(is_between(0.1, 86400.0));
  app.add_option("--cpu-max-isa", arguments.cpu_max_isa,
                 "Use no later instruction set than this, such as avx2_fma")
      ->option_text("ISA");
}

void add_profile_flags(CLI::App& app, ProfileArguments& profile) {
  app.name("clpeak profile");
  app.description("Gives a device's main rates in milliseconds, and keeps them in a cache.");
  app.footer(profile_footer);
  add_list(app, "--fields", profile.fields, "What to measure (default: fp32,memory)");
  app.add_option("--budget", profile.budget_seconds, "The most time to spend on each device")
      ->option_text("SECONDS")
      ->check(is_between(0.0001, 3600.0));
  CLI::Option* no_cache =
      app.add_flag("--no-cache", profile.no_cache, "Neither read nor write the cache");
  CLI::Option* refresh = app.add_flag("--refresh", profile.refresh, "Measure again, and keep that")
                             ->excludes(no_cache);
  app.add_flag("--cache-only", profile.cache_only, "Never measure; fail if the cache lacks it")
      ->excludes(no_cache, refresh);
  app.add_option("--cache-folder", profile.cache_folder, "Default: $XDG_CACHE_HOME/clpeak")
      ->option_text("FOLDER");
}

void add_tuning_flags(CLI::App& app, TuningArguments& tuning) {
  app.name("clpeak tuning");
  app.description(
      "Prints CLBlast's parameters for a device: tuned if they are, or else suggested.");
  app.get_option("--devices")
      ->description("For which (default: the first OpenCL device, GPUs first)");
  add_list(app, "--precision", tuning.choice.precisions, "S (default), D, C, Z, H or all");
  add_list(app, "--kernel", tuning.choice.kernels, "Such as Xgemm,Copy (default: all)");
  add_path(app, "--database", tuning.choice.database,
           "Default: $XDG_CACHE_HOME/clpeak/tuning.json");
  app.add_flag("--no-database", tuning.choice.no_database, "Give the suggestions alone")
      ->excludes("--database");
  CLI::Option* name =
      add_path(app, "--name", tuning.name, "For a device that is not here, by its OpenCL name")
          ->option_text("TEXT")
          ->excludes("--devices");
  app.add_option("--vendor", tuning.vendor, "Its vendor, such as Intel")
      ->option_text("TEXT")
      ->needs(name);
  app.add_option("--architecture", tuning.architecture, "Its architecture, such as sm_90")
      ->option_text("TEXT")
      ->needs(name);
  app.add_option_function<std::string>(
         "--type",
         [&](const std::string& type) {
           tuning.type = type == "cpu"   ? CLPEAK_DEVICE_CPU
                         : type == "gpu" ? CLPEAK_DEVICE_DISCRETE_GPU
                                         : CLPEAK_DEVICE_ACCELERATOR;
         },
         "Its type: cpu, gpu or accelerator")
      ->option_text("TYPE")
      ->transform(CLI::IsMember({"cpu", "gpu", "accelerator"}, CLI::ignore_case))
      ->needs(name);
}

}  // namespace

Arguments parse_arguments(int count, const char* const* words) {
  Arguments arguments;
  CLI::App app("Measures what this machine's CPUs and GPUs can really do.", "clpeak");
  add_help_and_version(app);
  add_list(app, "--devices", arguments.devices, "What to measure (default: the CPU and every GPU)");
  if (take_command("profile", count, words)) {
    add_profile_flags(app, arguments.profile.emplace());
  } else if (take_command("tuning", count, words)) {
    add_tuning_flags(app, arguments.tuning.emplace());
  } else {
    add_measuring_flags(app, arguments);
  }
  const CLI::Option* json_file =
      app.add_option("--json-file", "Save as JSON; '-' is standard output")->option_text("FILE");
  app.add_flag("--verbose", arguments.verbose, "Show phases, raced shapes and drivers' output");
  if (auto answer = parse(app, count, words)) {
    return {.answer = std::move(answer)};
  }
  if (const std::vector<std::string> extras = app.remaining(); !extras.empty()) {
    refuse_extra(app, extras.front());
  }
  if (arguments.sustained_seconds > 0 && arguments.tests.empty()) {
    arguments.tests = "compute.fp32";
  }
  if (json_file->count() > 0) {
    arguments.json_file = json_file->as<std::string>();
  }
  return arguments;
}

}  // namespace clpeak::cli
