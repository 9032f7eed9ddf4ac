// The faults in what the test driver says.
#include <array>

#include "faults/opencl_driver.hpp"

namespace clpeak::fault {
namespace {

cl_int describe_device(cl_device_id device, cl_device_info what, size_t room, void* value,
                       size_t* size) {
  const Reply reply{room, value, size};
  if (what == CL_DEVICE_NAME) {
    at("listing");
  }
  if (is("rude") && what == CL_DEVICE_NAME) {
    return reply.text(rude_name());
  }
  if (what == CL_DEVICE_MAX_MEM_ALLOC_SIZE && allocation_limit() != 0) {
    return reply.with(allocation_limit());
  }
  if (is("groups_of_12") && what == CL_DEVICE_MAX_WORK_GROUP_SIZE) {
    return reply.with(size_t{12});
  }
  if (is("false_extension") && what == CL_DEVICE_EXTENSIONS) {
    return reply.text("cl_khr_fp64 cl_khr_fp16");
  }
  if (is("no_clock") && what == CL_DEVICE_MAX_CLOCK_FREQUENCY) {
    return reply.with(cl_uint{0});
  }
  if (is("gpu_of_one_unit") && what == CL_DEVICE_TYPE) {
    return reply.with(cl_device_type{CL_DEVICE_TYPE_GPU});
  }
  if (is("gpu_of_one_unit") && what == CL_DEVICE_MAX_COMPUTE_UNITS) {
    return reply.with(cl_uint{1});
  }
  return pocl.clGetDeviceInfo(device, what, room, value, size);
}

cl_int describe_kernel(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what,
                       size_t room, void* value, size_t* size) {
  return what == CL_KERNEL_WORK_GROUP_SIZE && group_limit(kernel) != 0
             ? Reply{room, value, size}.with(group_limit(kernel))
             : pocl.clGetKernelWorkGroupInfo(kernel, device, what, room, value, size);
}

cl_int tell_time(cl_event event, cl_profiling_info what, size_t room, void* value, size_t* size) {
  if (is("reversed_timer")) {
    what =
        what == CL_PROFILING_COMMAND_START ? CL_PROFILING_COMMAND_END : CL_PROFILING_COMMAND_START;
  }
  cl_ulong time = 0;
  const cl_int status = pocl.clGetEventProfilingInfo(event, what, sizeof time, &time, nullptr);
  time = is("zero_timer") ? 0 : is("fast_timer") ? time * 4 : is("slow_timer") ? time / 4 : time;
  return status == CL_SUCCESS ? Reply{room, value, size}.with(time) : status;
}

}  // namespace

size_t group_limit(cl_kernel kernel) {
  return is("groups_of_12") ? 12 : is("one_small_kernel") && hits(name_of(kernel)) ? 5 : 0;
}

std::string name_of(cl_kernel kernel) {
  std::array<char, 256> name{};
  pocl.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
  return name.data();
}

void falsify_queries(cl_icd_dispatch& table) {
  table.clGetDeviceInfo = describe_device;
  table.clGetKernelWorkGroupInfo = describe_kernel;
  table.clGetEventProfilingInfo = tell_time;
}

}  // namespace clpeak::fault
