#include "operands.hpp"

#include <array>

namespace clpeak::tune {
namespace {

std::array<size_t, 3> sizes_of(const Problem& problem, Form form) {
  const size_t vector = problem.n * problem.batches;
  if (problem.routine == shaped_gemm) {
    return {problem.m * problem.k * problem.batches, problem.k * vector, problem.m * vector};
  }
  const size_t matrix = problem.n * vector;
  switch (form) {
    case Form::vectors:
      return {vector, vector, vector};
    case Form::reduction:
      return {vector, vector, 1};
    case Form::position:
      return {vector, 1, 2};
    case Form::matrix_vector:
      return {matrix + problem.offset, vector, vector};
    case Form::band_vector:
      return {(2 * problem.k + 1) * vector, vector, vector};
    case Form::rank_update:
      return {vector, vector, matrix};
    case Form::patches: {
      const size_t side = (problem.n - problem.k + 1) * problem.k;
      return {matrix, 1, side * side * problem.batches};
    }
    case Form::products:
      break;
  }
  return {matrix + problem.offset, problem.routine == "OMATCOPY" ? 1 : matrix, matrix};
}

}  // namespace

Operands operands_for(const Problem& problem, Form form) {
  const auto [a, b, c] = sizes_of(problem, form);
  Operands operands{{problem.precision, a}, {problem.precision, b}, {problem.precision, c}};
  // A small triangle keeps a solution from growing, and half precision counts only to 2,048.
  const bool solves = problem.routine.starts_with("TRS");
  const bool is_sparse = form == Form::reduction && problem.precision == Precision::half;
  const bool has_long_sums = problem.routine == shaped_gemm && problem.precision == Precision::half;
  const size_t spacing = is_sparse ? 1 + a / 2000 : has_long_sums ? 1 + problem.k / 16000 : 1;
  operands.a.scatter_signs(1, solves ? 0x1p-8 : 1, spacing);
  operands.b.scatter_signs(2, 1, 1);
  operands.c.scatter_signs(3, form == Form::reduction ? 0.25 : 1, 1);
  if (problem.rounds) {
    // Adding a third loses a third of the last place each time, so the error grows steadily with
    // the length of a running sum. Random errors would cancel, by more or by less.
    constexpr double small_third = 0x1p-8 / 3;
    operands.a.fill({small_third, small_third});
    operands.b.fill(1);
  }
  if (form == Form::position) {
    // Among equals, the position found would depend on the parameters.
    for (size_t index = 0; index < a; ++index) {
      operands.a.set(index, index == a / 3 ? 1 : index == a - 1 - a / 5 ? 3 : 2);
    }
  }
  return operands;
}

}  // namespace clpeak::tune
