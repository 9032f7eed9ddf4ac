// The suggestions for GEMM's three kernels, where a program's shapes are unknown.
#pragma once

#include "tuning/legality.hpp"

namespace clpeak::tuning {

std::vector<Parameters> gemm_suggestions(const clpeak_profile& profile, const Purpose& purpose);

}  // namespace clpeak::tuning
