// A design is a set that suits one way of running a work-group. It ignores the device's limits, to
// which it is shrunk afterwards.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace clpeak::tuning {

// What a design may depend on.
struct Hardware {
  uint32_t bytes;  // of an element
  bool is_complex;
  uint32_t compute_units;
  uint32_t subgroup;  // a power of two, and at least 32
  uint32_t vector_bytes;

  bool is_half() const { return bytes == 2; }
  bool is_narrow() const { return bytes <= 4; }
  bool is_complex_single() const { return is_complex && bytes == 8; }
  bool is_complex_double() const { return bytes == 16; }

  // The vector widths that fill some bytes, the native vector, and a cache line.
  uint32_t elements_in(uint32_t span) const { return std::clamp(span / bytes, 1U, 16U); }
  uint32_t lanes() const { return elements_in(vector_bytes); }
  uint32_t line() const { return std::min(elements_in(64), 8U); }
  // What a GPU loads at once, but no more than a work-item can use well.
  uint32_t few() const { return std::min(elements_in(16), 4U); }
};

// In the order of the kernel's parameters.
using Design = std::vector<uint32_t>;

// How a device runs a work-group.
enum class Style {
  scratchpad,  // a GPU's subgroups run in lockstep, and local memory is on the chip
  vectorised,  // the compiler makes neighbouring work-items the lanes of a vector
  looped,      // work-items run one after another, so each must use vectors itself
};

struct Designs {
  Design scratchpad;
  Design vectorised = scratchpad;
  Design looped = vectorised;

  const Design& in(Style style) const {
    return style == Style::scratchpad   ? scratchpad
           : style == Style::vectorised ? vectorised
                                        : looped;
  }
};

}  // namespace clpeak::tuning
