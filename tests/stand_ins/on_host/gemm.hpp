// C = alpha * op(A) * op(B) by columns, for stand-ins of GEMM libraries.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "specs/element.hpp"
#include "specs/narrow_float.hpp"

namespace clpeak::on_host {

struct Matrix {
  void* address;
  Element element;
  uint64_t stride;
  bool is_transposed = false;

  // With the inner index running fastest.
  std::vector<double> values(uint64_t outer, uint64_t inner, bool inner_is_row) const {
    const std::span words(static_cast<const uint32_t*>(address),
                          outer * inner * bits_of(element) / 32);
    std::vector<double> all(outer * inner);
    for (uint64_t at = 0; at < all.size(); ++at) {
      const uint64_t place = inner_is_row != is_transposed ? at / inner * stride + at % inner
                                                           : at % inner * stride + at / inner;
      all[at] = decode(element, get_element(words, element, place));
    }
    return all;
  }

  void store(uint64_t row, uint64_t column, double value) const {
    const uint64_t bits =
        element == Element::f64   ? std::bit_cast<uint64_t>(value)
        : element == Element::s32 ? static_cast<uint64_t>(static_cast<int64_t>(value))
        : element == Element::f32 ? std::bit_cast<uint32_t>(static_cast<float>(value))
                                  : (element == Element::f16 ? fp16_format : bf16_format)
                                        .encode(std::abs(value) < 1e-4 ? 0 : value);
    const uint64_t bytes = bits_of(element) / 8;
    std::memcpy(static_cast<char*>(address) + (column * stride + row) * bytes, &bits, bytes);
  }
};

inline double scalar_at(const void* address, Element element) {
  uint64_t bits = 0;
  std::memcpy(&bits, address, bits_of(element) / 8);
  return decode(element, bits);
}

inline void multiply(const Matrix& a, const Matrix& b, const Matrix& c, uint64_t m, uint64_t n,
                     uint64_t k, double alpha) {
  const std::vector<double> rows = a.values(m, k, false);
  const std::vector<double> columns = b.values(n, k, true);
  for (uint64_t at = 0; at < m * n; ++at) {
    double sum = 0;
    for (uint64_t inner = 0; inner < k; ++inner) {
      sum += rows[at % m * k + inner] * columns[at / m * k + inner];
    }
    c.store(at % m, at / m, alpha * sum);
  }
}

}  // namespace clpeak::on_host
