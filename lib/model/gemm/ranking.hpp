// Puts tiles into the order of their predicted times.
#pragma once

#include <span>
#include <vector>

#include "model/gemm/machine.hpp"
#include "model/gemm/shape.hpp"

namespace clpeak::gemm {

// Of the model's own tiles, each size once with its best threads, stages and split.
std::vector<clpeak_tile> best_tiles(const Machine& machine, const Shape& shape, bool may_split,
                                    size_t limit);

// Of the caller's, with the best value for each member that is 0. It leaves out those that the
// device cannot run.
std::vector<clpeak_tile> ranked_tiles(Machine machine, const Shape& shape,
                                      std::span<const clpeak_tile> given);

}  // namespace clpeak::gemm
