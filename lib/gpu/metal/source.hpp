// Turns a kernel's description into the Metal Shading Language. Needs no device.
#pragma once

#include "gpu/device.hpp"
#include "gpu/metal/bridge.hpp"

namespace clpeak::gpu::metal {

Refusal refuses(const KernelSpec& spec);

// What an adapter offers on such a device.
void describe_kernels(const Facts& facts, Adapter& adapter);

std::string source(const KernelSpec& spec);

}  // namespace clpeak::gpu::metal
