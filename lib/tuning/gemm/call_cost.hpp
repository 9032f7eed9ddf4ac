// The time of a whole call of CLBlast: its kernels, its copies and its own work on the host.
#pragma once

#include "tuning/gemm/plan.hpp"

namespace clpeak::tuning {

// Without a kept workspace, the indirect route allocates one in each call.
enum class Workspace { kept, allocated };

double call_seconds(const gemm::Machine& machine, const gemm::Shape& shape, Route route,
                    const gemm::Tile& tile, Workspace workspace);

}  // namespace clpeak::tuning
