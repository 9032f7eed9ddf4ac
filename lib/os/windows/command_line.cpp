#include "os/windows/command_line.hpp"

namespace clpeak::os {

std::string command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += line.empty() ? "" : " ";
    if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string::npos) {
      line += word;
      continue;
    }
    // Backslashes are special only before a quote.
    size_t backslashes = 0;
    line += '"';
    for (const char letter : word) {
      line.append(letter == '"' ? backslashes + 1 : 0, '\\');
      line += letter;
      backslashes = letter == '\\' ? backslashes + 1 : 0;
    }
    line.append(backslashes, '\\');
    line += '"';
  }
  return line;
}

}  // namespace clpeak::os
