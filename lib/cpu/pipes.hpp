// What a core can do in a cycle, from its microarchitecture.
#pragma once

#include "cpu/features.hpp"
#include "cpu/kernel_table.hpp"
#include "cpu/topology.hpp"

namespace clpeak::cpu {

// Known for fused fp32 and fp64 vectors and for AMX, on the designs listed in pipes.cpp; else 0.
double operations_a_cycle(const Features& features, const LogicalCpu& core,
                          const ArithmeticEntry& entry);

}  // namespace clpeak::cpu
