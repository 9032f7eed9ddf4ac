// The compute.* tests on the native CPU.
#pragma once

#include <memory>

#include "benchmarks/cpu/session.hpp"

namespace clpeak::cpu {

std::vector<Row> plan_compute(Session& session, std::string_view test);

// A unit is one trip on every thread.
std::unique_ptr<Workload> make_arithmetic_workload(Session& session, const ArithmeticEntry& entry,
                                                   uint32_t threads);

}  // namespace clpeak::cpu
