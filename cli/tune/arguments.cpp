#include "arguments.hpp"

#include <algorithm>

#include "cli/parsing.hpp"
#include "commands.hpp"

namespace clpeak::tune {
namespace {

constexpr const char* tune_footer =
    R"(Other commands, each with a --help of its own:
  clpeak-tune bench     times CLBlast's routines, built-in against tuned
  clpeak-tune import    stores the results of CLBlast's tuners
  clpeak-tune export    writes the database in CLBlast's formats

'clpeak tuning' prints the parameters, and <clpeak/clblast.h> applies them in a program.

Example: clpeak-tune --devices opencl:0 --kernel Xgemm --budget 30

Exit status: 0 done, 1 something failed, 2 bad arguments or files, 130 interrupted.)";

void add_running_flags(CLI::App& app, Arguments& arguments) {
  arguments.tuning.precisions = "S";
  cli::add_list(app, "--devices", arguments.devices, "OpenCL devices (default: the first GPU)");
  cli::add_list(app, "--precision", arguments.tuning.precisions, "S (default), D, C, Z, H or all");
  app.add_option("--size", arguments.size,
                 "n, for one kernel or routine; for several, the side of a large matrix")
      ->option_text("N")
      ->check(CLI::Range(1, 1 << 29));
  app.add_option("--timeout", arguments.timeout_seconds, "When a build or a call counts as hung")
      ->option_text("SECONDS")
      ->check(cli::is_between(0.1, 86400.0));
  app.add_option("--jobs", arguments.jobs, "Builds at once (default: one a core, up to 8)")
      ->option_text("N")
      ->check(CLI::Range(1, 64));
}

void add_tune_flags(CLI::App& app, Arguments& arguments) {
  app.footer(tune_footer);
  add_running_flags(app, arguments);
  cli::add_list(app, "--kernel", arguments.tuning.kernels, "Such as Xgemm,Copy (default: all)");
  cli::add_shape_flags(app, arguments.shapes, "Tune GEMM for these shapes instead, with commas")
      ->excludes("--kernel", "--size");
  app.add_option("--plans", arguments.most_plans, "Try at most this many on each shape")
      ->option_text("N")
      ->check(CLI::Range(1, 100'000))
      ->needs("--shape");
  app.add_option("--budget", arguments.budget_seconds, "For the whole run (default: 120)")
      ->option_text("SECONDS")
      ->check(cli::is_between(0.1, 1e7));
}

void add_bench_flags(CLI::App& app, Arguments& arguments) {
  app.description("Times CLBlast with its built-in parameters and with those of a look-up.");
  add_running_flags(app, arguments);
  CLI::Option* routines =
      cli::add_list(app, "--routine", arguments.routines, "Such as GEMM,AXPY (default: all)");
  cli::add_list(app, "--kernel", arguments.tuning.kernels, "Time these kernels instead, or all")
      ->excludes(routines);
  cli::add_shape_flags(app, arguments.shapes, "Time GEMM on these shapes instead, with commas")
      ->excludes("--routine", "--kernel", "--size");
  app.add_flag("--no-database", arguments.tuning.no_database, "Use the suggestions alone")
      ->excludes("--database");
  cli::add_path(app, "--json-file", arguments.json_file, "Save as JSON; '-' is standard output");
}

void add_filter_flags(CLI::App& app, Arguments& arguments) {
  // One word each, so that files can follow.
  cli::add_list(app, "--kernel", arguments.tuning.kernels, "Only these kernels")
      ->allow_extra_args(false);
  cli::add_list(app, "--precision", arguments.tuning.precisions, "Only these precisions")
      ->allow_extra_args(false);
}

void add_export_flags(CLI::App& app, Arguments& arguments) {
  app.description("Writes the database's entries as files for CLBlast's maintainers.");
  add_filter_flags(app, arguments);
  cli::add_list(app, "--devices", arguments.devices, "Only these devices");
  app.add_option_function<std::string>(
         "--format",
         [&](const std::string& name) {
           arguments.format =
               name == "json" ? ExportFormat::tuner_json : ExportFormat::database_entry;
         },
         "json, as its tuners write (default), or entry, C++ for its database")
      ->option_text("FORMAT")
      ->check(CLI::IsMember({"json", "entry"}));
  cli::add_path(app, "--folder", arguments.folder, "Where to (default: here)")
      ->option_text("FOLDER");
}

}  // namespace

Arguments parse_arguments(int count, const char* const* words) {
  Arguments arguments;
  CLI::App app("Tunes CLBlast for a device, and saves the result.", "clpeak-tune");
  cli::add_help_and_version(app);
  cli::add_path(app, "--database", arguments.tuning.database,
                "Default: $XDG_DATA_HOME/clpeak/tuning.json");
  const std::string word = count > 1 ? words[1] : "";
  if (word == "bench") {
    arguments.command = bench_command;
    add_bench_flags(app, arguments);
  } else if (word == "import") {
    arguments.command = import_command;
    app.description("Stores the results of CLBlast's tuners in the database.");
    add_filter_flags(app, arguments);
    app.add_option("FILE", arguments.files, "Their JSON files")->required();
  } else if (word == "export") {
    arguments.command = export_command;
    add_export_flags(app, arguments);
  } else {
    arguments.command = tune_command;
    add_tune_flags(app, arguments);
  }
  if (arguments.command != tune_command) {
    app.name("clpeak-tune " + word);
    --count;
    ++words;
  }
  app.add_flag("--verbose", arguments.verbose, "Show every trial, and drivers' output");
  arguments.answer = cli::parse(app, count, words);
  if (const auto extras = cli::extras_of(app); !arguments.answer && !extras.empty()) {
    throw cli::Stop(cli::bad_input,
                    "unexpected argument '" + extras.front() +
                        "'; the commands, which come first, are bench, import and export");
  }
  arguments.shapes.all();  // refuses a bad one before any work
  if (arguments.jobs == 0) {
    arguments.jobs = std::min(thin::usable_cpu_count(), 8U);
  }
  if (arguments.timeout_seconds == 0) {
    arguments.timeout_seconds = arguments.command == tune_command
                                    ? std::clamp(arguments.budget_seconds / 3, 15.0, 60.0)
                                    : 120;
  }
  if (!arguments.shapes.sizes.empty()) {
    arguments.command =
        arguments.command == tune_command ? tune_shapes_command : bench_shapes_command;
  }
  return arguments;
}

}  // namespace clpeak::tune
