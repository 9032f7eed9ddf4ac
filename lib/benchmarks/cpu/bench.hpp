#pragma once

#include "benchmarks/cpu/session.hpp"

namespace clpeak {

// The native CPU, with the kernels that it can run.
Target cpu_target();

// As this record describes it.
Target cpu_target(cpu::Machine machine);

}  // namespace clpeak
