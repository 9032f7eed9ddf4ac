// The time of a tiled GEMM on a GPU. docs/tiles.md explains the model and lists its constants.
#pragma once

#include "model/gemm/machine.hpp"
#include "model/gemm/shape.hpp"

namespace clpeak::gemm {

// <clpeak/tiles.h> describes the members.
struct Tile {
  uint32_t m = 0;
  uint32_t n = 0;
  uint32_t k = 0;
  uint32_t threads = 0;
  uint32_t stages = 1;
  uint32_t split = 1;
};

// Where a kernel falls short of a well-written one.
struct Habits {
  bool reads_single_elements = false;  // from the scratchpad, in place of 16 bytes at a time
  double waits_for_each_step = 1;      // for loads from memory, one after another
};

// From asking for a tile of operands in a busy memory system until it can be used.
inline constexpr double fetch_latency_seconds = 900e-9;

double scratchpad_bytes_of(const Machine& machine, const Tile& tile);

// Whether a work-item's sums and operands stay in its registers.
bool fits_the_registers(const Machine& machine, const Tile& tile);

// Of the one kernel that makes the products, without its launch.
double gpu_kernel_seconds(const Machine& machine, const Shape& shape, const Tile& tile,
                          const Habits& habits = {});

// With its launch, and the adding up of a split.
double gpu_seconds(const Machine& machine, const Shape& shape, const Tile& tile);

}  // namespace clpeak::gemm
