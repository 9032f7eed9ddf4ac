#include "result_display.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <utility>

#include "display.hpp"
#include "list_display.hpp"
#include "terminal.hpp"

namespace clpeak::cli {
namespace {

// About ten points, the first and the last among them, and then the two compared.
std::string timeline(const clpeak_result& result) {
  std::ostringstream text;
  text << std::fixed;
  const std::string indent = '\n' + padded("", test_width + 4);
  const uint32_t last = result.timeline_count - 1;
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
  text << indent << "last against first: "
       << percent(result.timeline[last]->value / result.timeline[0]->value);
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

// What follows the value, or stands in its place.
std::string details_of(const clpeak_result& result, std::string& said_once) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(1);
  if (result.status != CLPEAK_RESULT_OK) {
    text << in_style(result.status == CLPEAK_RESULT_ERROR ? Style::bad : Style::quiet,
                     why_no_value(result));
  } else {
    text << (result.samples > 0 ? "+-" + percent(result.spread) : "");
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
  if (result.timeline_count > 0) {
    text << timeline(result);
  }
  for (uint32_t index = 0; index < result.warning_count; ++index) {
    // Every row of such a backend has it.
    const std::string_view warning = result.warnings[index];
    if (warning.starts_with("untried: ") && std::exchange(said_once, warning) == warning) {
      continue;
    }
    text << '\n'
         << padded("", test_width + 4)
         << in_style(Style::warning, "! " + printable(result.warnings[index]));
  }
  return text.str();
}

// "gemm.*" in place of a family's tests, if all of them are there.
std::vector<std::string> folded(const std::vector<std::string>& tests) {
  std::vector<std::string> names;
  for (const std::string& test : tests) {
    const std::string family = test.substr(0, test.find('.') + 1);
    bool whole = !family.empty();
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

std::string why_no_value(const clpeak_result& result) {
  const std::string cause = clpeak_cause_name(result.cause);
  const std::string status = result.status == CLPEAK_RESULT_ERROR
                                 ? "error" + (cause.empty() ? "" : " (" + cause + ')')
                             : result.status == CLPEAK_RESULT_SKIPPED ? "skipped"
                                                                      : "unsupported";
  return status + ": " + printable(result.reason);
}

void ResultPrinter::add(const clpeak_result& result) {
  if (device_ != result.device->selector) {
    finish();
    device_ = result.device->selector;
    out_ << in_style(Style::heading, heading(*result.device)) << std::endl;
  }
  if (test_ != result.test) {
    finish_test();
    test_ = result.test;
  }
  const bool has_value = result.status == CLPEAK_RESULT_OK;
  double merit = has_value ? 0 : -1;
  if (has_value && result.timeline_count == 0) {
    merit = result.higher_is_better != 0 ? result.value : 1 / result.value;
  }
  lines_.push_back({padded(printable(result.variant), variant_width) +
                        (has_value ? quantity(result.value, result.unit) : ""),
                    details_of(result, said_once_), merit,
                    result.status == CLPEAK_RESULT_UNSUPPORTED});
}

void ResultPrinter::finish_test() {
  if (!verbose_ && !lines_.empty()) {
    std::erase_if(lines_, [](const Line& line) { return line.unsupported; });
    if (lines_.empty()) {
      unsupported_tests_.push_back(test_);
    }
  }
  if (lines_.empty()) {
    return;
  }
  const auto peak = std::ranges::max_element(lines_, {}, &Line::merit);
  std::rotate(lines_.begin(), peak, peak + 1);
  erase_progress_line();
  for (const Line& line : lines_) {
    const bool is_peak = &line == lines_.data();
    std::string start = padded(is_peak ? printable(test_) : "", test_width) + line.figure;
    start.erase(line.details.empty() ? start.find_last_not_of(' ') + 1 : start.size());
    out_ << "  " << (is_peak ? in_style(Style::strong, start) : start) << line.details << '\n';
  }
  for (size_t index = 0; describes_ && index < clpeak_test_count(); ++index) {
    out_ << (clpeak_test_at(index)->name == test_ ? explanation(*clpeak_test_at(index)) : "");
  }
  out_.flush();
  lines_.clear();
}

void ResultPrinter::finish() {
  finish_test();
  erase_progress_line();
  std::string names;
  for (const std::string& test : folded(unsupported_tests_)) {
    names += printable(test) + ' ';
  }
  if (!names.empty()) {
    out_ << in_style(Style::quiet, wrapped(names, "  unsupported (--verbose says why): ", 4));
  }
  out_ << (device_.empty() ? "" : "\n") << std::flush;
  unsupported_tests_.clear();
  said_once_.clear();
  device_.clear();
}

}  // namespace clpeak::cli
