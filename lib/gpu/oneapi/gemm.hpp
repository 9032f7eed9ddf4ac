// gemm.* by oneMKL, through the optional module. Each type gets a context of its own, so that a
// fault in one leaves the others and the kernels' queues alone.
#pragma once

#include <span>

#include "gpu/device.hpp"
#include "gpu/oneapi/kernels.hpp"

namespace clpeak::gpu::oneapi {

// `xmx_subgroup` is 0 without XMX.
Refusal onemkl_refuses(DataType type, const Abilities& abilities, uint32_t xmx_subgroup);

std::unique_ptr<Gemm> prepare_onemkl(std::span<const uint8_t, 16> device_uuid,
                                     const GemmSpec& spec);

// A buffer moves into that context at its first product, and later copies follow it there.
bool is_for_onemkl(const Command& command);

// The time is the host's, without any moving.
Seconds run_in_onemkl(Device& device, const Commands& commands);

}  // namespace clpeak::gpu::oneapi
