// The plans for a tuner to try on one shape.
#pragma once

#include "tuning/gemm/by_shape.hpp"

namespace clpeak::tuning {

// For a column-major shape, the likeliest first: the model's, or else those around a given plan.
std::vector<Plan> plans_to_try(const ShapeLookUp& look_up, const gemm::Shape& shape,
                               const std::optional<Plan>& around, size_t limit);

}  // namespace clpeak::tuning
