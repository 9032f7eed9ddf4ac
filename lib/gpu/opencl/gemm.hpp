// GEMM through CLBlast, which is opened at run time.
#pragma once

#include "gpu/device.hpp"
#include "gpu/opencl/loader.hpp"

namespace clpeak::gpu::opencl {

// Throws Unsupported if the library is absent.
std::unique_ptr<Gemm> prepare_clblast(const GemmSpec& spec);
void enqueue_clblast(const Multiply& multiply, cl_command_queue queue, cl_event* event);

}  // namespace clpeak::gpu::opencl
