#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clpeak::os {

// Ends a child's command line, before the number of the handle that it inherits.
inline constexpr std::string_view channel_flag = "--channel-to-parent=";

// The line that the C library splits into these words again. The first names the program.
std::string command_line(const std::vector<std::string>& words);

}  // namespace clpeak::os
