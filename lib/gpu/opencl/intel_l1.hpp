// Intel's GPU compiler sends volatile loads through the first-level cache, so kernels that are
// meant to skip it do not. Level Zero shares this, and builds without OpenCL.
#pragma once

#include "core/error.hpp"
#include "core/units.hpp"
#include "gpu/kernel_spec.hpp"

namespace clpeak::gpu::opencl {

inline bool is_meant_to_skip_l1(const KernelSpec& spec) {
  const auto* stream = std::get_if<StreamKernel>(&spec);
  const auto* chase = std::get_if<ChaseKernel>(&spec);
  return (stream != nullptr && stream->bypass_l1) ||
         (chase != nullptr && chase->operation == ChaseOperation::follow_past_l1);
}

// Such a kernel would report that cache as the second level. Over DRAM it is still true.
inline void require_input_beyond_l1(uint64_t bytes) {
  if (bytes < MiB) {
    throw Unsupported("Intel's compiler has no portable load that skips the first-level cache");
  }
}

}  // namespace clpeak::gpu::opencl
