// Each command's flags.
#pragma once

#include <span>
#include <string>

#include "arguments.hpp"
#include "parsing.hpp"

namespace clpeak::cli {

struct CommandFlags {
  Command command;
  const char* name;  // empty for bare `clpeak`, which comes first
  const char* operands;
  const char* summary;
  void (*add)(CLI::App& app, Arguments& arguments);
};

std::span<const CommandFlags> command_flags();

// The title of upstream 1.x's flags.
std::string legacy_group();

}  // namespace clpeak::cli
