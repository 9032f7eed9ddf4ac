// Where each engine keeps the elements of a tile.
#pragma once

#include "specs/matrix.hpp"

namespace clpeak {

// In A, a row and a stored k; in B, a column and a k; in an accumulator, a row and a column.
struct TilePlace {
  uint32_t outer;
  uint32_t inner;
};

TilePlace place_in_a(const MatrixKernel& kernel, uint32_t index);
TilePlace place_in_b(const MatrixKernel& kernel, uint32_t index);
TilePlace place_in_accumulator(const MatrixKernel& kernel, uint32_t index);

// The k that a stored one stands for in tile number `tile` of A.
uint32_t dense_k(const MatrixKernel& kernel, uint32_t tile, uint32_t stored);

}  // namespace clpeak
