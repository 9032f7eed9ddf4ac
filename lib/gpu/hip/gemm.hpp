// GEMM through rocBLAS, and through hipBLASLt for the types that rocBLAS lacks.
#pragma once

#include "gpu/driver_api/gemm.hpp"
#include "gpu/hip/target.hpp"

namespace clpeak::gpu::hip {

// What is known without loading a library.
Refusal refuses_gemm(DataType type, const Target& target);
bool needs_hipblaslt(DataType type);

// Both throw Unsupported if their library is absent.
driver_api::BlasLtDialect hipblaslt(const Target& target);
std::unique_ptr<Gemm> prepare_with_rocblas(const GemmSpec& spec, driver_api::Stream stream);

}  // namespace clpeak::gpu::hip
