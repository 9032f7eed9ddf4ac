// NVIDIA's libraries, each opened at first use. Both throw Unsupported if they cannot be.
#pragma once

#include "gpu/driver_api/gemm.hpp"

namespace clpeak::gpu::cuda {

const driver_api::Driver& driver();
const driver_api::BlasLtDialect& cublaslt();

}  // namespace clpeak::gpu::cuda
