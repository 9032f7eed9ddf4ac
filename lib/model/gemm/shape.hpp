// The sizes of a matrix product, and how its operands lie in memory.
#pragma once

#include <clpeak/clpeak.h>

#include <compare>
#include <string>
#include <string_view>

namespace clpeak::gemm {

struct Shape {
  uint64_t m = 1;
  uint64_t n = 1;
  uint64_t k = 1;
  uint64_t batch = 1;
  bool a_is_transposed = false;
  bool b_is_transposed = false;
  bool is_row_major = false;

  bool operator==(const Shape&) const = default;
  auto operator<=>(const Shape&) const = default;  // NOLINT(modernize-use-nullptr): it has none

  // The same work on the same memory, as a column-major product: by rows, it is B'A'.
  Shape in_columns() const;
  double results() const { return static_cast<double>(m * n) * static_cast<double>(batch); }
  std::string sizes() const;  // "512x512x64"
  std::string transposes() const;
};

// Both throw a CallError that names the fault.
Shape checked_shape(const clpeak_gemm_shape& given);
Shape parse_shape(std::string_view sizes, std::string_view transposes);

clpeak_gemm_shape view_of(const Shape& shape);

}  // namespace clpeak::gemm
