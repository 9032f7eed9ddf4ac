#include "gpu/opencl/device.hpp"

#include <algorithm>
#include <bit>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clpeak::gpu::opencl {
namespace {

struct OpenClBuffer final : Buffer {
  Owned<cl_mem> memory;
};

struct OpenClKernel final : Kernel {
  Owned<cl_program> program;
  Owned<cl_kernel> kernel;
};

cl_mem memory_of(const Buffer* buffer) {
  return buffer == nullptr ? nullptr : static_cast<const OpenClBuffer*>(buffer)->memory.get();
}

// Zero, which the sampler does not believe, if the driver does not tell.
Seconds time_between(cl_event first, cl_event last) {
  const auto read = [](cl_event event, cl_profiling_info what, cl_ulong& nanoseconds) {
    return cl().GetEventProfilingInfo(event, what, sizeof nanoseconds, &nanoseconds, nullptr) ==
           CL_SUCCESS;
  };
  cl_ulong start = 0;
  cl_ulong end = 0;
  if (!read(first, CL_PROFILING_COMMAND_START, start) ||
      !read(last, CL_PROFILING_COMMAND_END, end) || end < start) {
    return 0s;
  }
  return Seconds(1e-9 * static_cast<double>(end - start));
}

class OpenClDevice final : public Device {
 public:
  explicit OpenClDevice(const DeviceDescription& description) : description_(description) {
    const std::array<cl_context_properties, 3> properties{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(description.platform), 0};
    cl_int status = CL_SUCCESS;
    context_.reset(
        cl().CreateContext(properties.data(), 1, &description.device, nullptr, nullptr, &status));
    check(status, "create a context");
    queue_.reset(cl().CreateCommandQueue(context_.get(), description.device,
                                         CL_QUEUE_PROFILING_ENABLE, &status));
    if (status != CL_SUCCESS) {
      queue_.reset(cl().CreateCommandQueue(context_.get(), description.device, 0, &status));
    }
    check(status, "create a queue");
  }

  std::unique_ptr<Buffer> allocate(uint64_t bytes) override {
    auto buffer = std::make_unique<OpenClBuffer>();
    cl_int status = CL_SUCCESS;
    buffer->memory.reset(
        cl().CreateBuffer(context_.get(), CL_MEM_READ_WRITE, bytes, nullptr, &status));
    check(status == CL_OUT_OF_RESOURCES ? CL_MEM_OBJECT_ALLOCATION_FAILURE : status,
          "allocate memory");
    return buffer;
  }

  std::unique_ptr<Kernel> build(const KernelSpec& spec) override {
    const std::string text = source(spec, description_.dialect);
    const char* characters = text.c_str();
    auto built = std::make_unique<OpenClKernel>();
    cl_int status = CL_SUCCESS;
    built->program.reset(
        cl().CreateProgramWithSource(context_.get(), 1, &characters, nullptr, &status));
    check(status, "take the kernel's source");
    status = cl().BuildProgram(built->program.get(), 1, &description_.device,
                               build_options(spec, description_.dialect).c_str(), nullptr, nullptr);
    built->build_log = build_log(built->program.get());
    if (status == CL_SUCCESS) {
      built->kernel.reset(cl().CreateKernel(built->program.get(), name_of(spec).c_str(), &status));
    }
    if (status != CL_SUCCESS) {
      throw Failure(Cause::build, concat("OpenCL could not compile the kernel: error ", status),
                    built->build_log);
    }
    size_t limit = 0;
    check(cl().GetKernelWorkGroupInfo(built->kernel.get(), description_.device,
                                      CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, nullptr),
          "query the kernel");
    const size_t ours = std::min(preferred_group_size, description_.max_group_size);
    built->group_size = static_cast<uint32_t>(std::bit_floor(std::clamp<size_t>(limit, 1, ours)));
    return built;
  }

  Timing submit(const std::vector<Command>& commands) override {
    std::vector<Owned<cl_event>> events;
    events.reserve(commands.size());
    const auto start = HostClock::now();
    try {
      for (const Command& command : commands) {
        events.emplace_back(std::visit([this](const auto& one) { return enqueue(one); }, command));
      }
    } catch (const Failure&) {
      cl().Finish(queue_.get());  // earlier copies still use the caller's memory
      throw;
    }
    check(cl().Finish(queue_.get()), "finish its work");
    const Seconds host = HostClock::now() - start;
    for (const auto& event : events) {
      cl_int outcome = CL_COMPLETE;
      check(cl().GetEventInfo(event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof outcome,
                              &outcome, nullptr),
            "query a command");
      check(std::min(outcome, CL_SUCCESS), "run a command");
    }
    return {host, time_between(events.front().get(), events.back().get())};
  }

  std::optional<uint64_t> free_memory_bytes() override { return std::nullopt; }

 private:
  std::string build_log(cl_program program) const {
    size_t size = 0;
    cl().GetProgramBuildInfo(program, description_.device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
    std::string log(std::min<size_t>(size, MiB), '\0');
    cl().GetProgramBuildInfo(program, description_.device, CL_PROGRAM_BUILD_LOG, log.size(),
                             log.data(), nullptr);
    return std::string(trim(log));
  }

  cl_event enqueue(const Launch& launch) {
    const auto& built = static_cast<const OpenClKernel&>(*launch.kernel);
    cl_uint index = 0;
    for (const Buffer* buffer : launch.buffers) {
      cl_mem memory = memory_of(buffer);
      check(cl().SetKernelArg(built.kernel.get(), index++, sizeof(cl_mem), &memory),
            "set an argument");
    }
    for (const uint32_t& scalar : launch.scalars) {
      check(cl().SetKernelArg(built.kernel.get(), index++, sizeof scalar, &scalar),
            "set an argument");
    }
    const size_t group_size = built.group_size;
    const size_t items = group_size * launch.groups;
    cl_event event = nullptr;
    check(cl().EnqueueNDRangeKernel(queue_.get(), built.kernel.get(), 1, nullptr, &items,
                                    &group_size, 0, nullptr, &event),
          "launch the kernel");
    return event;
  }

  cl_event enqueue(const Upload& copy) {
    cl_event event = nullptr;
    check(cl().EnqueueWriteBuffer(queue_.get(), memory_of(copy.to), CL_FALSE, copy.offset,
                                  copy.from.size(), copy.from.data(), 0, nullptr, &event),
          "copy to the device");
    return event;
  }

  cl_event enqueue(const Download& copy) {
    cl_event event = nullptr;
    check(cl().EnqueueReadBuffer(queue_.get(), memory_of(copy.from), CL_FALSE, copy.offset,
                                 copy.to.size(), copy.to.data(), 0, nullptr, &event),
          "copy from the device");
    return event;
  }

  DeviceDescription description_;
  Owned<cl_context> context_;
  Owned<cl_command_queue> queue_;
};

}  // namespace

std::unique_ptr<Device> open_device(const DeviceDescription& description) {
  return std::make_unique<OpenClDevice>(description);
}

}  // namespace clpeak::gpu::opencl
