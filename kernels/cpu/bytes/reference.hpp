// The byte tests as their standards spell them out, sharing no method with the kernels. They are
// built beside those so that checking a kernel is quick in every kind of build.
#pragma once

#include <array>
#include <span>

#include "cpu/bytes/byte_kernel.hpp"

namespace clpeak::cpu {

// Zero beyond what a test writes.
using ByteAnswer = std::array<uint8_t, 64>;

// Does to `data` what the kernel must do, and gives its answer.
ByteAnswer run_reference(const ByteKernel& kernel, std::span<uint8_t> data, uint64_t passes);

}  // namespace clpeak::cpu
