// Intel's OpenCL runtime for the CPU, which compiles and runs the stand-in driver's SPIR-V.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <string_view>

namespace stand_in {

struct Runtime {
  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
};

const Runtime& runtime();

// Linked with xmx.cl if it calls a matrix function. Null if the compiler refuses it.
cl_program compile(std::string_view spirv);

}  // namespace stand_in
