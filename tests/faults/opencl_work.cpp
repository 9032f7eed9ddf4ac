// The faults in what the test driver does.
#include <algorithm>
#include <atomic>

#include "faults/opencl_driver.hpp"

namespace clpeak::fault {
namespace {

std::atomic<bool> last_launch_was_hit = false;
std::atomic<bool> device_is_lost = false;

cl_program create_program(cl_context context, cl_uint count, const char** sources,
                          const size_t* lengths, cl_int* status) {
  // A line of this kind names each kernel of the program.
  constexpr std::string_view naming = "#define KERNEL_NAME ";
  const std::string_view source = sources[0];
  for (size_t line = source.find(naming); line != std::string_view::npos;
       line = source.find(naming, line + 1)) {
    if (hits(source.substr(line, source.find('\n', line) - line))) {
      at("build");
    }
  }
  return pocl.clCreateProgramWithSource(context, count, sources, lengths, status);
}

cl_command_queue create_queue(cl_context context, cl_device_id device,
                              cl_command_queue_properties properties, cl_int* status) {
  if (is("no_timer") && (properties & CL_QUEUE_PROFILING_ENABLE) != 0) {
    *status = CL_INVALID_QUEUE_PROPERTIES;
    return nullptr;
  }
  return pocl.clCreateCommandQueue(context, device, properties, status);
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host,
                     cl_int* status) {
  if ((allocation_limit() != 0 && bytes > allocation_limit()) || refuses_memory(bytes)) {
    *status = is("no_memory") ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_INVALID_BUFFER_SIZE;
    return nullptr;
  }
  return pocl.clCreateBuffer(context, flags, bytes, host, status);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
              const size_t* items, const size_t* group, cl_uint wait_count, const cl_event* waits,
              cl_event* event) {
  if (group_limit(kernel) != 0 && *group > group_limit(kernel)) {
    return CL_INVALID_WORK_GROUP_SIZE;
  }
  last_launch_was_hit = hits(name_of(kernel));
  if (last_launch_was_hit) {
    at("launch");
    device_is_lost = device_is_lost || is("lost_device");
    if (skips_this_launch()) {
      return pocl.clEnqueueMarkerWithWaitList(queue, wait_count, waits, event);
    }
  }
  const auto enqueue = [&](cl_event* done) {
    return pocl.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, wait_count,
                                       waits, done);
  };
  if (is("slow")) {
    const auto run = [&] {
      enqueue(nullptr);
      pocl.clFinish(queue);
    };
    // A first run may compile.
    take_a_thousand_times(std::min({time_of(run), time_of(run), time_of(run)}));
  }
  return enqueue(event);
}

cl_int download(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                void* to, cl_uint wait_count, const cl_event* waits, cl_event* event) {
  const bool flips = is("flipped_byte") && last_launch_was_hit;
  const cl_int status = pocl.clEnqueueReadBuffer(queue, buffer, flips ? CL_TRUE : blocks, offset,
                                                 bytes, to, wait_count, waits, event);
  if (flips) {
    static_cast<unsigned char*>(to)[bytes / 2] ^= 1;
  }
  return status;
}

cl_int finish(cl_command_queue queue) {
  const cl_int status = pocl.clFinish(queue);
  return device_is_lost ? CL_OUT_OF_RESOURCES : status;
}

cl_int release_context(cl_context context) {
  at("teardown");
  return pocl.clReleaseContext(context);
}

}  // namespace

void falsify_work(cl_icd_dispatch& table) {
  table.clCreateProgramWithSource = create_program;
  table.clCreateCommandQueue = create_queue;
  table.clCreateBuffer = create_buffer;
  table.clEnqueueNDRangeKernel = launch;
  table.clEnqueueReadBuffer = download;
  table.clFinish = finish;
  table.clReleaseContext = release_context;
}

}  // namespace clpeak::fault
