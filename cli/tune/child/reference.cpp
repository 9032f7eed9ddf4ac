#include "reference.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace clpeak::tune {
namespace {

using Vector = std::vector<Number>;

// Without the recovery from infinities that makes the operator slow.
Number multiplied(Number x, Number y) {
  return {x.real() * y.real() - x.imag() * y.imag(), x.real() * y.imag() + x.imag() * y.real()};
}

Number dot(const Vector& x, const Vector& y) {
  Number sum;
  for (size_t index = 0; index < x.size(); ++index) {
    sum += multiplied(x[index], y[index]);
  }
  return sum;
}

// y + factor x
Vector plus(Vector y, Number factor, const Vector& x) {
  for (size_t index = 0; index < y.size(); ++index) {
    y[index] += multiplied(factor, x[index]);
  }
  return y;
}

Vector elements_of(const Array& array) {
  Vector elements(array.size());
  array.get(0, elements);
  return elements;
}

enum class View { whole, transposed, unit_lower };

// The array from `offset` on is a matrix with a column for each element of `x`.
Vector product(const Array& matrix, const Vector& x, View view = View::whole, size_t offset = 0) {
  Vector column((matrix.size() - offset) / x.size());
  Vector y(column.size());
  for (size_t index = 0; index < x.size(); ++index) {
    matrix.get(offset + index * column.size(), column);
    if (view == View::transposed) {
      y[index] = dot(column, x);
      continue;
    }
    if (view == View::unit_lower) {
      std::fill_n(column.begin(), index, 0);
      column[index] = 1;
    }
    y = plus(std::move(y), x[index], column);
  }
  return y;
}

// A matrix of a batch, whose stored columns have `rows` elements, times `x`.
Vector part_product(const Array& matrices, size_t offset, size_t rows, size_t count, bool is_turned,
                    const Vector& x) {
  Vector column(rows);
  Vector y(is_turned ? count : rows);
  for (size_t index = 0; index < count; ++index) {
    matrices.get(offset + index * rows, column);
    if (is_turned) {
      y[index] = dot(column, x);
    } else {
      y = plus(std::move(y), x[index], column);
    }
  }
  return y;
}

// The results of a batch stand side by side, as one wide matrix with a weight for each column.
Vector shaped_product(Problem p, const Operands& operands, const Vector& weights) {
  const Array& a = p.is_row_major ? operands.b : operands.a;
  const Array& b = p.is_row_major ? operands.a : operands.b;
  if (p.is_row_major) {
    std::swap(p.m, p.n);
    std::swap(p.transposed, p.b_is_transposed);
  }
  const auto times = [](const Array& matrices, size_t batch, size_t rows, size_t count,
                        bool is_turned, const Vector& x) {
    return part_product(matrices, batch * rows * count, is_turned ? count : rows,
                        is_turned ? rows : count, is_turned, x);
  };
  Vector sum(p.m);
  for (size_t batch = 0; batch < p.batches; ++batch) {
    const Vector own(weights.data() + batch * p.n, weights.data() + (batch + 1) * p.n);
    sum = plus(
        std::move(sum), alpha,
        times(a, batch, p.m, p.k, p.transposed, times(b, batch, p.k, p.n, p.b_is_transposed, own)));
  }
  return sum;
}

Vector scaled(const Vector& x) {
  return plus(Vector(x.size()), alpha, x);
}

// A long vector is taken as a matrix too, if its length allows.
size_t columns_of(const Array& output) {
  size_t count = static_cast<size_t>(std::sqrt(static_cast<double>(output.size())));
  while (output.size() % count != 0) {
    --count;
  }
  return count;
}

// By Kahan's method, as it must round less than the device does in double precision.
Number long_dot(const Array& x, const Array& y) {
  Number sum;
  Number excess;
  for (size_t first = 0; first < x.size(); first += 4096) {
    Vector some_x(std::min<size_t>(4096, x.size() - first));
    Vector some_y(some_x.size());
    x.get(first, some_x);
    y.get(first, some_y);
    for (size_t index = 0; index < some_x.size(); ++index) {
      const Number term = multiplied(some_x[index], some_y[index]) - excess;
      const Number next = sum + term;
      excess = (next - sum) - term;
      sum = next;
    }
  }
  return sum;
}

double length_of(const Vector& x) {
  double squares = 0;
  for (const Number& element : x) {
    squares += std::norm(element);
  }
  return std::sqrt(squares);
}

bool are_close(const Vector& x, const Vector& y, double share) {
  double largest = 0;
  for (const Number& element : x) {
    largest = std::max(largest, std::norm(element));
  }
  return std::ranges::equal(x, y, [&](Number one, Number other) {
    return std::norm(one - other) <= share * share * largest;
  });
}

}  // namespace

std::optional<HostReference> HostReference::of(const Problem& problem, const Operands& operands) {
  const auto& [a, b, c] = operands;
  const std::string& name = problem.routine;
  const View view = problem.transposed ? View::transposed : View::whole;
  HostReference reference;
  reference.solves_ = name == "TRSV" || name == "TRSM";
  Vector& weights = reference.weights_;
  const size_t shaped_columns = (problem.is_row_major ? problem.m : problem.n) * problem.batches;
  weights.resize(name == "GEMV" || name == "TRSV" ? 1
                 : name == shaped_gemm            ? shaped_columns
                                                  : columns_of(c),
                 1);
  if (weights.size() > 1) {
    std::minstd_rand random(4);
    std::ranges::generate(weights, [&] { return static_cast<double>(1 + random() % 1021); });
  }
  Vector& expected = reference.expected_;
  if (name == "AXPY") {
    expected = plus(product(c, weights), alpha, product(a, weights));
  } else if (name == "DOT" || name == "DOTU") {
    expected = {long_dot(a, b)};
  } else if (name == "GEMV") {
    expected = scaled(product(a, elements_of(b), view, problem.offset));
  } else if (name == "GER" || name == "GERU") {
    expected = plus(product(c, weights), dot(elements_of(b), weights), scaled(elements_of(a)));
  } else if (name == "OMATCOPY") {
    expected = scaled(product(a, weights, view, problem.offset));
  } else if (name == "GEMM") {
    expected = scaled(product(a, product(b, weights)));
  } else if (name == shaped_gemm) {
    expected = shaped_product(problem, operands, weights);
  } else if (name == "TRSV") {
    expected = elements_of(c);
  } else if (name == "TRSM") {
    expected = scaled(product(c, weights));
  } else {
    return std::nullopt;
  }
  return reference;
}

Vector HostReference::digest_of(const Operands& operands, const Array& output) const {
  const Vector weighted = product(output, weights_);
  return solves_ ? product(operands.a, weighted, View::unit_lower) : weighted;
}

bool HostReference::accepts(const Operands& operands, const Array& output) const {
  const Vector found = digest_of(operands, output);
  // Only solving rounds.
  return solves_ ? are_close(expected_, found, 1e-4) : found == expected_;
}

double HostReference::rounding_of(const Operands& operands, const Array& output) const {
  const Vector errors = plus(digest_of(operands, output), -1, expected_);
  return length_of(errors) / length_of(expected_) / output.unit_roundoff();
}

bool outputs_agree(Form form, const Array& first, const Array& second) {
  if (std::ranges::equal(first.bytes(), second.bytes())) {
    return true;
  }
  Vector weights(columns_of(first), 1);
  for (size_t index = 0; index < weights.size(); ++index) {
    weights[index] += static_cast<double>(index % 1021);
  }
  return form != Form::position && are_close(product(first, weights), product(second, weights),
                                             form == Form::reduction ? 2e-3 : 0);
}

}  // namespace clpeak::tune
