#include "model/gemm/shape.hpp"

#include <algorithm>
#include <vector>

#include "support/error.hpp"
#include "support/text.hpp"

namespace clpeak::gemm {

Shape Shape::in_columns() const {
  return is_row_major ? Shape{n, m, k, batch, b_is_transposed, a_is_transposed} : *this;
}

std::string Shape::sizes() const {
  return formatted("{}x{}x{}{}", m, n, k, batch > 1 ? formatted("x{}", batch) : "");
}

std::string Shape::transposes() const {
  return {a_is_transposed ? 't' : 'n', b_is_transposed ? 't' : 'n'};
}

Shape checked_shape(const clpeak_gemm_shape& given) {
  const Shape shape{given.m,
                    given.n,
                    given.k,
                    std::max<uint64_t>(given.batch_count, 1),
                    given.a_is_transposed != 0,
                    given.b_is_transposed != 0,
                    given.is_row_major != 0};
  for (const uint64_t size : {shape.m, shape.n, shape.k, shape.batch}) {
    if (size == 0 || size > INT32_MAX) {
      refuse_argument(
          formatted("each size of the shape {} must be from 1 to {}", shape.sizes(), INT32_MAX));
    }
  }
  return shape;
}

Shape parse_shape(std::string_view sizes, std::string_view transposes) {
  constexpr std::string_view times_sign = "×";
  std::string text = lower_case(sizes);
  for (size_t at = 0; (at = text.find(times_sign, at)) != std::string::npos;) {
    text.erase(at + 1, times_sign.size() - 1)[at] = 'x';
  }
  std::vector<uint64_t> numbers;
  for (const std::string& word : split(text, 'x')) {
    numbers.push_back(parse_unsigned(word).value_or(0));
  }
  if (numbers.size() < 3 || numbers.size() > 4 || std::ranges::count(numbers, 0) > 0 ||
      std::ranges::count(text, 'x') + 1 != std::ssize(numbers)) {
    refuse_argument(
        formatted("a shape is MxNxK or MxNxKxBATCH, with whole numbers above 0, and {} is not",
                  in_quotes(sizes)));
  }
  numbers.resize(4, 1);
  const std::string letters = transposes.empty() ? "nn" : lower_case(trim(transposes));
  if (letters.size() != 2 || letters.find_first_not_of("nt") != std::string::npos) {
    refuse_argument(
        formatted("the transposition must be nn, nt, tn or tt, not {}", in_quotes(transposes)));
  }
  return checked_shape(
      {0, numbers[0], numbers[1], numbers[2], numbers[3], letters[0] == 't', letters[1] == 't'});
}

clpeak_gemm_shape view_of(const Shape& shape) {
  return {sizeof(clpeak_gemm_shape),
          shape.m,
          shape.n,
          shape.k,
          shape.batch,
          shape.a_is_transposed,
          shape.b_is_transposed,
          shape.is_row_major};
}

}  // namespace clpeak::gemm
