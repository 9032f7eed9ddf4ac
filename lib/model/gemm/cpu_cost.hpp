// The time of a blocked GEMM on a CPU, built as Goto and van de Geijn describe. A block of B, kc by
// nc, is packed for the last cache, and each thread packs blocks of A, mc by kc, for its second.
#pragma once

#include "model/gemm/gpu_cost.hpp"

namespace clpeak::gemm {

// The sums that stay in registers.
struct RegisterTile {
  uint32_t m;  // two vectors
  uint32_t n;
};

RegisterTile register_tile(const Machine& machine);

// The tile's m, n and k are mc, nc and kc.
double cpu_seconds(const Machine& machine, const Shape& shape, const Tile& blocks);

}  // namespace clpeak::gemm
