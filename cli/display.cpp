#include "display.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>

namespace clpeak::cli {
namespace {

constexpr int test_width = 27;
constexpr int variant_width = 26;

// About ten points, the first and the last among them, and then the two compared.
std::string timeline(const clpeak_result& result) {
  std::ostringstream text;
  text << std::fixed;
  const std::string indent = '\n' + padded("", test_width + 4);
  const uint32_t last = result.timeline_size - 1;
  for (uint32_t index = 0; index <= last; ++index) {
    const clpeak_time_point& point = *result.timeline[index];
    if (index % (last / 10 + 1) != 0 && index != last) {
      continue;
    }
    text << indent << "at " << std::setprecision(1) << std::setw(7) << point.seconds << " s   "
         << quantity(point.value, result.unit) << std::setprecision(0);
    for (const auto& [value, unit] :
         {std::pair{point.clock_mhz, " MHz"}, {point.watts, " W"}, {point.celsius, " C"}}) {
      if (value > 0) {
        text << "  " << value << unit;
      }
    }
  }
  text << indent << "last against first: " << std::setprecision(1)
       << 100 * result.timeline[last]->value / result.timeline[0]->value << '%';
  return text.str();
}

// At the clock seen, for each of a CPU row's threads.
std::string in_cycles(const clpeak_result& result) {
  const double hz = 1e6 * result.clock_mhz;
  const bool is_time = result.unit == CLPEAK_UNIT_SECONDS;
  const double count = is_time ? result.value * hz : result.value / hz / result.threads;
  std::ostringstream text;
  text << std::fixed << std::setprecision(count < 10 ? 2 : 1) << "  " << count
       << (is_time              ? " cycles"
           : result.threads > 1 ? " a cycle each"
                                : " a cycle");
  return text.str();
}

std::string describe(const clpeak_result& result) {
  std::ostringstream text;
  text << padded(printable(result.variant), variant_width) << std::fixed << std::setprecision(1);
  if (result.status == CLPEAK_RESULT_ERROR) {
    text << "error (" << clpeak_cause_name(result.cause) << "): " << printable(result.reason);
  } else if (result.status != CLPEAK_RESULT_OK) {
    text << (result.status == CLPEAK_RESULT_SKIPPED ? "skipped: " : "unsupported: ")
         << printable(result.reason);
  } else {
    text << quantity(result.value, result.unit) << "+-" << 100 * result.spread << '%';
    if (result.ceiling > 0) {
      text << "  " << 100 * result.value / result.ceiling << "% of ceiling";
    }
    if (result.clock_mhz > 0) {
      text << std::setprecision(0) << "  " << result.clock_mhz << " MHz";
    }
    if (result.threads > 0) {
      text << "  " << result.threads << (result.threads == 1 ? " thread" : " threads")
           << (result.clock_mhz > 0 ? in_cycles(result) : "");
    }
    if (result.effective_cache_bytes > 0) {
      text << '\n'
           << padded("", test_width + 4) << "acts like "
           << in_binary_units(result.effective_cache_bytes);
      if (result.advertised_cache_bytes > 0) {
        text << "; advertised as " << in_binary_units(result.advertised_cache_bytes);
      }
    }
  }
  if (result.timeline_size > 0) {
    text << timeline(result);
  }
  for (uint32_t index = 0; index < result.warning_count; ++index) {
    text << '\n' << padded("", test_width + 4) << "! " << printable(result.warnings[index]);
  }
  return text.str();
}

// "gemm.*" in place of a family's tests, if all of them are there.
std::vector<std::string> folded(const std::vector<std::string>& tests) {
  std::vector<std::string> names;
  for (const std::string& test : tests) {
    const std::string family = test.substr(0, test.find('.') + 1);
    bool whole = true;
    for (size_t index = 0; index < clpeak_test_count(); ++index) {
      const std::string_view other = clpeak_test_at(index)->name;
      whole = whole && (!other.starts_with(family) || std::ranges::count(tests, other) > 0);
    }
    const std::string name = whole ? family + '*' : test;
    if (names.empty() || names.back() != name) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace

std::string padded(std::string text, size_t width) {
  text.resize(std::max(text.size() + 1, width), ' ');
  return text;
}

std::string quantity(double value, clpeak_unit unit) {
  const char* name = value < 1e-6 ? "ns" : "us";
  double scale = value < 1e-6 ? 1e-9 : 1e-6;
  if (unit != CLPEAK_UNIT_SECONDS) {
    constexpr std::array<std::array<const char*, 2>, 3> names{
        {{"GFLOPS", "TFLOPS"}, {"GOPS", "TOPS"}, {"GB/s", "TB/s"}}};
    const bool tera = value >= 1e13;
    name = names.at(static_cast<size_t>(unit - CLPEAK_UNIT_FLOPS))[tera ? 1 : 0];
    scale = tera ? 1e12 : 1e9;
  }
  value /= scale;
  std::ostringstream text;
  text << std::fixed << std::setprecision(value < 100 ? 2 : 1) << std::setw(8) << value << ' '
       << padded(name, 7);
  return text.str();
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
    text << ", " << device.compute_units << (native ? " thread" : " compute unit")
         << (device.compute_units == 1 ? "" : "s");
  }
  text << std::fixed << std::setprecision(1) << ", "
       << static_cast<double>(device.memory_bytes) / (1 << 30) << " GiB";
  if (*device.driver != '\0') {
    text << ", driver " << device.driver;
  }
  return printable(text.str() + ')');
}

std::string printable(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_c1_control = safe.ends_with('\xc2') && byte >= 0x80 && byte < 0xa0;
    if (is_c1_control) {
      safe.pop_back();
    }
    safe += byte < 0x20 || byte == 0x7f || is_c1_control ? '?' : letter;
  }
  return safe;
}

void print_devices(std::ostream& out, const clpeak_device_list* list) {
  for (size_t index = 0; index < clpeak_device_list_size(list); ++index) {
    const clpeak_device& device = *clpeak_device_list_at(list, index);
    out << heading(device) << '\n';
    if (*device.instruction_sets != '\0') {
      out << padded("", 10) << device.instruction_sets << '\n';
    }
    if (*device.uuid != '\0') {
      out << padded("", 10) << "uuid:" << device.uuid << '\n';
    }
    if (*device.pci_address != '\0') {
      out << padded("", 10) << "pci:" << device.pci_address << '\n';
    }
  }
}

void print_absent_backends(std::ostream& out, const clpeak_device_list* list) {
  for (size_t index = 0; index < clpeak_device_list_backend_count(list); ++index) {
    const clpeak_backend& backend = *clpeak_device_list_backend_at(list, index);
    if (backend.device_count == 0) {
      out << padded(backend.name, 10) << (backend.failed != 0 ? "failed: " : "absent: ")
          << printable(backend.reason) << '\n';
    }
  }
}

void print_test(std::ostream& out, const clpeak_test& test) {
  out << padded(test.name, test_width) << test.description << '\n';
}

void ResultPrinter::add(const clpeak_result& result) {
  if (device_ != result.device->selector) {
    finish();
    device_ = result.device->selector;
    out_ << heading(*result.device) << std::endl;
  }
  if (test_ != result.test) {
    finish_test();
    test_ = result.test;
  }
  double merit = -1;
  if (result.status == CLPEAK_RESULT_OK && result.timeline_size == 0) {
    merit = result.higher_is_better != 0 ? result.value : 1 / result.value;
  }
  lines_.push_back({describe(result), merit, result.status == CLPEAK_RESULT_UNSUPPORTED});
}

void ResultPrinter::finish_test() {
  if (!verbose_ && !lines_.empty()) {
    std::erase_if(lines_, [](const Line& line) { return line.unsupported; });
    if (lines_.empty()) {
      unsupported_tests_.push_back(test_);
    }
  }
  if (!lines_.empty()) {
    const auto peak = std::ranges::max_element(lines_, {}, &Line::merit);
    std::rotate(lines_.begin(), peak, peak + 1);
  }
  for (const Line& line : lines_) {
    out_ << "  " << padded(&line == lines_.data() ? test_ : "", test_width) << line.text << '\n';
  }
  out_.flush();
  lines_.clear();
}

void ResultPrinter::finish() {
  finish_test();
  std::string line = "  unsupported (--verbose says why):";
  for (const std::string& test : folded(unsupported_tests_)) {
    if (line.size() + test.size() >= 100) {
      out_ << line << '\n';
      line = "   ";
    }
    line += ' ' + test;
  }
  out_ << (unsupported_tests_.empty() ? "" : line + '\n') << (device_.empty() ? "" : "\n");
  unsupported_tests_.clear();
  device_.clear();
}

}  // namespace clpeak::cli
