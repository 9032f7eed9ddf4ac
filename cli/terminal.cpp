#include "terminal.hpp"

#include <algorithm>
#include <array>
#include <iostream>

#include "system.hpp"

namespace clpeak::cli {
namespace {

size_t progress_line_width = 0;

bool is_dumb() {
  return variable("TERM") == "dumb";
}

size_t terminal_width() {
  const size_t columns = terminal_columns();
  return columns > 0 ? columns : 80;
}

}  // namespace

std::string in_style(Style style, const std::string& text) {
  // Open MPI gives each rank a terminal, wherever its own output goes.
  static const bool has_colour = !is_dumb() && variable("NO_COLOR").empty() &&
                                 variable("OMPI_COMM_WORLD_RANK").empty() && output_takes_colour();
  constexpr std::array codes{"\033[1m",  "\033[2m",  "\033[1;36m",
                             "\033[32m", "\033[33m", "\033[31m"};
  if (!has_colour) {
    return text;
  }
  // It ends before the last line does, so that a flush leaves the terminal plain.
  const size_t end = text.size() - (text.ends_with('\n') ? 1 : 0);
  return codes.at(static_cast<size_t>(style)) + text.substr(0, end) + "\033[0m" + text.substr(end);
}

bool can_redraw() {
  return !is_dumb() && errors_go_to_a_terminal();
}

// With spaces and returns alone, which every terminal takes.
void draw_progress_line(const std::string& line) {
  std::string shown = line.substr(0, terminal_width() - 1);
  const size_t width = shown.size();
  shown.resize(std::max(width, progress_line_width), ' ');
  std::cerr << shown + '\r';
  progress_line_width = width;
}

void erase_progress_line() {
  if (progress_line_width > 0) {
    draw_progress_line("");
  }
}

}  // namespace clpeak::cli
