// How far a search has come.
#pragma once

#include <iostream>
#include <string>

#include "cli/terminal.hpp"

namespace clpeak::tune {

// In place on a terminal, unless a log is being written there too.
inline void show_progress_line(const std::string& line, bool is_verbose) {
  if (cli::can_redraw() && !is_verbose) {
    cli::draw_progress_line(line);
  } else {
    std::cerr << line << '\n';
  }
}

}  // namespace clpeak::tune
