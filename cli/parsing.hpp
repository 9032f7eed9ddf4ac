// What both commands ask of CLI11.
#pragma once

#include <clpeak/clpeak.h>

#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include "common/nearest.hpp"
#include "shape_flags.hpp"
#include "stop.hpp"

namespace clpeak::cli {

inline void add_help_and_version(CLI::App& app) {
  app.allow_extras();
  app.get_formatter()->column_width(24);
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("-v,--version", app.get_name() + " version: " + clpeak_version(),
                       "Print the version");
}

inline std::string nearest_flag(const CLI::App& app, const std::string& word) {
  std::vector<std::string> flags;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) {
      flags.push_back("--" + name);
    }
  }
  return nearest(CLI::detail::to_lower(word), flags);
}

// The words that nothing took, without the "--" that ends the flags.
inline std::vector<std::string> extras_of(const CLI::App& app) {
  std::vector<std::string> extras = app.remaining();
  std::erase(extras, "--");
  return extras;
}

// Gives the answer to --help or --version. Words that are no flags stay among the extras.
inline std::optional<std::string> parse(CLI::App& app, int count, const char* const* words) {
  try {
    app.parse(count, words);
  } catch (const CLI::CallForHelp&) {
    return app.help();
  } catch (const CLI::CallForVersion& version) {
    return std::string(version.what()) + '\n';
  } catch (const CLI::ParseError& error) {
    throw Stop(bad_input, error.what());
  }
  if (const auto extras = extras_of(app); !extras.empty() && extras[0].starts_with('-')) {
    const std::string name = extras[0].substr(0, extras[0].find('='));
    throw Stop(bad_input,
               "unknown flag '" + name + "'; did you mean '" + nearest_flag(app, name) + "'?");
  }
  return std::nullopt;
}

// Refuses what would quietly mean the default, as when a script's variable is unset.
inline CLI::Validator is_named() {
  return {[](const std::string& list) -> std::string {
            return list.find_first_not_of(", \t") == std::string::npos ? "needs at least one name"
                                                                       : "";
          },
          ""};
}

// CLI::Range alone lets "nan" through.
inline CLI::Validator is_between(double least, double most) {
  return CLI::Range(least, most) &
         CLI::Validator(
             [](const std::string& text) -> std::string {
               return std::isnan(std::strtod(text.c_str(), nullptr)) ? "needs a number" : "";
             },
             "");
}

// A list with commas. The flag may be given again, and adds to it.
inline CLI::Option* add_list(CLI::App& app, const std::string& flag, std::string& list,
                             const std::string& help) {
  return app
      .add_option_function<std::vector<std::string>>(
          flag, [&list](const auto& parts) { list = CLI::detail::join(parts, ","); }, help)
      ->option_text("LIST")
      ->take_all()
      ->check(is_named());
}

inline CLI::Option* add_path(CLI::App& app, const std::string& flag, std::string& path,
                             const std::string& help) {
  return app.add_option(flag, path, help)->option_text("FILE")->check(is_named());
}

inline CLI::Option* add_shape_flags(CLI::App& app, ShapeFlags& shape, const std::string& help) {
  CLI::Option* sizes = add_list(app, "--shape", shape.sizes, help)->option_text("MxNxK[xBATCH]");
  app.add_option("--transpose", shape.transposes,
                 "Which of A and B are: nn (default), nt, tn or tt")
      ->option_text("AB")
      ->needs(sizes);
  app.add_flag("--row-major", shape.is_row_major, "The matrices are stored by rows")->needs(sizes);
  return sizes;
}

}  // namespace clpeak::cli
