// Text for a person.
#pragma once

#include <clpeak/clpeak.h>

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace clpeak::cli {

// Without control characters, so that a driver's or a user's text cannot steer the terminal.
std::string printable(std::string_view text);

// With at least one space after it.
std::string padded(std::string text, size_t width);
std::string quantity(double value, clpeak_unit unit);
std::string in_binary_units(uint64_t bytes);
std::string heading(const clpeak_device& device);

void print_devices(std::ostream& out, const clpeak_device_list* list);
void print_absent_backends(std::ostream& out, const clpeak_device_list* list);
void print_test(std::ostream& out, const clpeak_test& test);

// Prints each test once all its variants are in: the peak first, and the others under it.
class ResultPrinter {
 public:
  ResultPrinter(std::ostream& out, bool verbose) : out_(out), verbose_(verbose) {}

  void add(const clpeak_result& result);
  void finish();

 private:
  struct Line {
    std::string text;
    double merit;  // higher is better; negative without a value
    bool unsupported;
  };

  void finish_test();

  std::ostream& out_;
  bool verbose_;
  std::string device_;
  std::string test_;
  std::vector<Line> lines_;
  std::vector<std::string> unsupported_tests_;
};

}  // namespace clpeak::cli
