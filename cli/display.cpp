#include "display.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>

#include "common/controls.hpp"
#include "common/quantity.hpp"

namespace clpeak::cli {

std::string padded(std::string text, size_t width) {
  text.resize(std::max(text.size() + 1, width), ' ');
  return text;
}

std::string padded_left(const std::string& text, size_t width) {
  return std::string(width - std::min(text.size(), width), ' ') + text;
}

std::string wrapped(const std::string& text, std::string line, size_t indent) {
  std::string lines;
  std::istringstream words(text);
  const char* gap = "";
  for (std::string word; words >> word; gap = " ") {
    if (*gap != '\0' && line.size() + word.size() >= line_width) {
      lines += line + '\n';
      line = std::string(indent, ' ') + word;
    } else {
      line += gap + word;
    }
  }
  return lines + line + '\n';
}

std::string quantity(double value, clpeak_unit unit) {
  const Scale scale = scale_for(value, unit);
  return padded_left(scale.digits(value), 8) + ' ' + padded(scale.name, 7);
}

std::string in_binary_units(uint64_t bytes) {
  std::ostringstream text;
  const bool in_mebibytes = bytes >= 1 << 20;
  text << static_cast<double>(bytes) / (in_mebibytes ? 1 << 20 : 1 << 10)
       << (in_mebibytes ? " MiB" : " KiB");
  return text.str();
}

std::string heading(const clpeak_device& device) {
  constexpr std::array types{"device", "CPU", "discrete GPU", "integrated GPU", "accelerator"};
  std::ostringstream text;
  text << padded(device.selector, 10) << device.name << " ("
       << types.at(static_cast<size_t>(device.type));
  if (device.compute_units > 0) {
    const bool native = std::string_view(device.backend) == "cpu";
    text << ", " << counted(device.compute_units, native ? "thread" : "compute unit");
  }
  if (device.memory_bytes > 0) {
    text << std::fixed << std::setprecision(1) << ", "
         << static_cast<double>(device.memory_bytes) / (1 << 30) << " GiB";
  }
  if (*device.driver != '\0') {
    text << ", driver " << device.driver;
  }
  return printable(text.str() + ')');
}

std::string origin_of(const clpeak_run& run) {
  std::string text = run.from_upstream != 0 ? "upstream clpeak" : "libclpeak";
  text += *run.version != '\0' ? std::string(" ") + run.version : "";
  for (const char* fact : {run.host, run.date, run.cancelled != 0 ? "interrupted" : ""}) {
    text += *fact != '\0' ? std::string(", ") + fact : "";
  }
  return printable(text);
}

std::string printable(std::string_view text) {
  return replace_controls(text, [](char32_t) { return '?'; });
}

}  // namespace clpeak::cli
