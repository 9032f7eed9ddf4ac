#include "support/host_products.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "specs/matrix_layout.hpp"
#include "specs/narrow_float.hpp"

namespace clpeak::test {
namespace {

uint64_t encode_sum(Element element, double value) {
  if (is_integer(element)) {
    return static_cast<uint32_t>(static_cast<int64_t>(value));
  }
  if (element == Element::f64) {
    return std::bit_cast<uint64_t>(value);
  }
  if (element == Element::f32) {
    return std::bit_cast<uint32_t>(static_cast<float>(value));
  }
  if (element == Element::bf16) {
    return bf16_format.encode(value);
  }
  return fp16_format.encode(std::abs(value) < 0x1p-14 ? 0 : value);
}

double value_at(std::span<const uint32_t> words, Element element, uint64_t index) {
  return decode(element, get_element(words, element, index));
}

// By accumulator, row and column.
std::vector<double> sums_of_a_round(const MatrixKernel& kernel, std::span<const uint32_t> operands,
                                    Slip slip) {
  const uint32_t in_a = kernel.m * kernel.stored_k();
  const uint32_t in_b = kernel.n * kernel.k;
  std::vector<double> b(size_t{kernel.b_tiles} * in_b);
  for (uint32_t at = 0; at < b.size(); ++at) {
    const TilePlace place = place_in_b(kernel, at % in_b);
    const uint32_t k = place.inner ^ (slip == Slip::pairs_the_wrong_k ? 1 : 0);
    b.at(at / in_b * in_b + k * kernel.n + place.outer) = value_at(operands, kernel.b, at);
  }
  const auto all_a = operands.subspan(size_t{kernel.b_tiles} * kernel.b_words());
  std::vector<double> sums(size_t{kernel.accumulators} * kernel.m * kernel.n);
  const uint32_t first = slip == Slip::does_less ? 1 : 0;
  for (uint32_t product = first; product < kernel.a_tiles * kernel.b_tiles; ++product) {
    const uint32_t a_tile = product / kernel.b_tiles;
    for (uint32_t at = 0; at < in_a; ++at) {
      const TilePlace place = place_in_a(kernel, at);
      const double a = value_at(all_a, kernel.a, a_tile * in_a + at);
      const uint32_t to = (product % kernel.accumulators * kernel.m + place.outer) * kernel.n;
      const uint32_t from =
          product % kernel.b_tiles * in_b + dense_k(kernel, a_tile, place.inner) * kernel.n;
      for (uint32_t column = 0; column < kernel.n; ++column) {
        sums[to + column] += a * b[from + column];
      }
    }
  }
  return sums;
}

}  // namespace

std::vector<uint32_t> team_products(const MatrixKernel& kernel, std::span<const uint32_t> operands,
                                    uint32_t trips, Slip slip) {
  const std::vector<double> sums = sums_of_a_round(kernel, operands, slip);
  const double times = trips * kernel.rounds * (kernel.scaling == Scaling::none ? 1 : 2 * 0.25);
  const uint32_t in_a_tile = kernel.m * kernel.n;
  std::vector<uint32_t> words(size_t{kernel.accumulators} * kernel.accumulator_words());
  for (uint32_t at = 0; at < sums.size(); ++at) {
    const auto [row, column] = place_in_accumulator(kernel, at % in_a_tile);
    const uint32_t from =
        slip == Slip::transposes ? column * kernel.m + row : row * kernel.n + column;
    set_element(words, kernel.accumulator, at,
                encode_sum(kernel.accumulator, times * sums.at(at - at % in_a_tile + from)));
  }
  return words;
}

void gemm_words(const GemmSpec& spec, std::span<const uint32_t> a, std::span<const uint32_t> b,
                Slip slip, uint64_t first_word, std::span<uint32_t> c) {
  const GemmElements elements = *gemm_elements(spec.type);
  const uint32_t bits = bits_of(elements.c);
  const bool transposes = slip == Slip::transposes;
  std::ranges::fill(c, 0);
  for (uint64_t entry = 0; entry < c.size() * 32 / bits; ++entry) {
    const uint64_t at = first_word * 32 / bits + entry;
    const uint64_t row = transposes ? at / spec.n : at % spec.m;
    const uint64_t column = transposes ? at % spec.n : at / spec.m;
    double sum = 0;
    for (uint64_t k = slip == Slip::does_less ? spec.k / 4 : 0; k < spec.k; ++k) {
      const uint64_t b_k = slip == Slip::pairs_the_wrong_k ? k ^ 1 : k;
      sum += value_at(a, elements.a, spec.along_k ? row * spec.k + k : k * spec.m + row) *
             value_at(b, elements.b, spec.along_k ? column * spec.k + b_k : b_k * spec.n + column);
    }
    set_element(c, elements.c, entry, encode_sum(elements.c, elements.scale * sum));
  }
}

}  // namespace clpeak::test
