// What only a terminal gets: colour, and a line that is redrawn.
#pragma once

#include <string>

namespace clpeak::cli {

enum class Style { strong, quiet, heading, good, warning, bad };

// For standard output. The text alone if that is no terminal, or NO_COLOR is set.
std::string in_style(Style style, const std::string& text);

// On standard error. Erase it before anything else is printed.
bool can_redraw();
void draw_progress_line(const std::string& line);
void erase_progress_line();

}  // namespace clpeak::cli
