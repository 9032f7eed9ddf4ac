#pragma once

#include <span>

#include "cpu/bytes/byte_kernel.hpp"

namespace clpeak::cpu {

// All of this architecture, the portable ones included, whether or not the processor can run them.
std::span<const ByteKernel> byte_kernels();

}  // namespace clpeak::cpu
