// Turns a kernel's description into OpenCL C. Needs no driver.
#pragma once

#include <cstdint>
#include <string>

#include "gpu/device.hpp"

namespace clpeak::gpu::opencl {

enum class DotProduct { none, emulated, khronos, arm };

// What a device's compiler takes.
struct Dialect {
  bool fp16 = false;
  bool fp64 = false;
  bool int64 = true;
  bool opencl_c_3 = false;
  DotProduct dot = DotProduct::none;
  bool saturating_dot = false;     // the only form that Intel's compiler makes one instruction
  uint32_t nvidia_capability = 0;  // not 0 where inline PTX works
  uint32_t xmx_subgroup = 0;       // not 0 where Intel's matrix functions are instructions
};

Refusal refuses(const KernelSpec& spec, const Dialect& dialect);

// One program with one kernel, which has the spec's name.
std::string source(const KernelSpec& spec, const Dialect& dialect);
// One program with several. Throws Unsupported if they cannot share one.
std::string joint_source(std::span<const KernelSpec> specs, const Dialect& dialect);
std::string build_options(const KernelSpec& spec, const Dialect& dialect);

}  // namespace clpeak::gpu::opencl
