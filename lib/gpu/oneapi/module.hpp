// Has the driver compile a kernel's SPIR-V.
#pragma once

#include "gpu/device.hpp"
#include "gpu/oneapi/description.hpp"

namespace clpeak::gpu::oneapi {

struct OneApiKernel final : Kernel {
  Owned<ze_module_handle_t> module;
  Owned<ze_kernel_handle_t> kernel;
};

std::unique_ptr<Kernel> build_kernel(ze_context_handle_t context,
                                     const DeviceDescription& description, const KernelSpec& spec);

}  // namespace clpeak::gpu::oneapi
