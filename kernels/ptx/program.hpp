// PTX for the CUDA backend, filled in from a kernel's description.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "gpu/kernel_spec.hpp"

namespace clpeak::ptx {

struct Target {
  uint32_t capability = 0;      // 90 for compute capability 9.0
  uint32_t driver_version = 0;  // 13000 for CUDA 13.0
};

std::optional<std::string> refuses(const gpu::KernelSpec& spec, Target target);

// One module with one entry, which has the kernel's name.
std::string source(const gpu::KernelSpec& spec, Target target);

}  // namespace clpeak::ptx
