// The bandwidth.global.* tests.
#pragma once

#include "benchmarks/gpu/stream_workload.hpp"

namespace clpeak::gpu {

std::vector<Row> plan_global_bandwidth(Session& session, std::string_view test);

// Of each of the three arrays. Throws a Failure if `allowance` leaves too little.
uint64_t global_array_bytes(const DeviceInfo& device, uint64_t allowance);

}  // namespace clpeak::gpu
