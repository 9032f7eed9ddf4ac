// The compute.* tests.
#pragma once

#include "benchmarks/gpu/session.hpp"

namespace clpeak::gpu {

std::vector<Row> plan_compute(Session& session, std::string_view test);

// CLPEAK_TYPE_BIT of each type that has a variant on this device.
void note_compute_types(const Adapter& adapter, DeviceInfo& info);

// Chains and rounds that suit the width and the device.
ArithmeticKernel fit_arithmetic(const DeviceInfo& device, DataType type, Route route,
                                Recurrence recurrence, uint32_t lanes);

}  // namespace clpeak::gpu
