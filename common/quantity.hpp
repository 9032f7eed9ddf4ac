// A value as a person reads it, on the terminal and on a page.
#pragma once

#include <clpeak/clpeak.h>

#include <array>
#include <charconv>
#include <string>

namespace clpeak {

inline std::string with_places(double value, int places) {
  std::array<char, 400> text{};
  return {text.data(),
          std::to_chars(text.begin(), text.end(), value, std::chars_format::fixed, places).ptr};
}

inline std::string percent(double share) {
  return with_places(100 * share, 1) + '%';
}

inline std::string counted(size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

struct Scale {
  double size;  // in base units
  const char* name;

  // Three digits or more, without the unit.
  std::string digits(double value) const {
    const double scaled = value / size;
    return with_places(scaled, scaled < 1 ? 3 : scaled < 100 ? 2 : 1);
  }
};

// The scale that suits values near this one.
inline Scale scale_for(double value, clpeak_unit unit) {
  if (unit == CLPEAK_UNIT_SECONDS) {
    return value < 1e-6 ? Scale{1e-9, "ns"} : Scale{1e-6, "us"};
  }
  constexpr std::array<std::array<Scale, 2>, 3> scales{{{{{1e9, "GFLOPS"}, {1e12, "TFLOPS"}}},
                                                        {{{1e9, "GOPS"}, {1e12, "TOPS"}}},
                                                        {{{1e9, "GB/s"}, {1e12, "TB/s"}}}}};
  return scales.at(static_cast<size_t>(unit - CLPEAK_UNIT_FLOPS))[value >= 1e13 ? 1 : 0];
}

inline std::string with_unit(double value, clpeak_unit unit) {
  const Scale scale = scale_for(value, unit);
  return scale.digits(value) + ' ' + scale.name;
}

}  // namespace clpeak
