// The bandwidth.global.* tests on the native CPU.
#pragma once

#include <memory>

#include "benchmarks/cpu/arena.hpp"

namespace clpeak::cpu {

std::vector<Row> plan_global_bandwidth(Session& session, Arena& arena, std::string_view test);

}  // namespace clpeak::cpu
