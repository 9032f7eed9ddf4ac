#include "gpu/opencl/device.hpp"

#include <algorithm>
#include <bit>

#include "gpu/opencl/gemm.hpp"
#include "gpu/opencl/queue.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace clpeak::gpu::opencl {
namespace {

void check_allocation(cl_int status, const char* action) {
  check(status == CL_OUT_OF_RESOURCES ? CL_MEM_OBJECT_ALLOCATION_FAILURE : status, action);
}

// Mapped for as long as it lives. Drivers pin such memory, and know it again by its address.
class OpenClPinned final : public Pinned {
 public:
  OpenClPinned(Owned<cl_mem> memory, cl_command_queue queue, uint64_t size)
      : memory_(std::move(memory)), queue_(queue) {
    cl_int status = CL_SUCCESS;
    void* address = cl().EnqueueMapBuffer(queue, memory_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                          0, size, 0, nullptr, nullptr, &status);
    check_allocation(status, "map memory");
    bytes = {static_cast<std::byte*>(address), size};
  }
  OpenClPinned(const OpenClPinned&) = delete;
  OpenClPinned& operator=(const OpenClPinned&) = delete;
  ~OpenClPinned() override {
    cl().EnqueueUnmapMemObject(queue_, memory_.get(), bytes.data(), 0, nullptr, nullptr);
    cl().Finish(queue_);
  }

 private:
  Owned<cl_mem> memory_;
  cl_command_queue queue_;
};

Owned<cl_context> create_context(const DeviceDescription& description) {
  const std::array<cl_context_properties, 3> properties{
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(description.platform), 0};
  cl_int status = CL_SUCCESS;
  Owned<cl_context> context(
      cl().CreateContext(properties.data(), 1, &description.device, nullptr, nullptr, &status));
  check(status, "create a context");
  return context;
}

class OpenClDevice final : public Device {
 public:
  explicit OpenClDevice(const DeviceDescription& description)
      : description_(description),
        context_(create_context(description)),
        queue_(context_.get(), description.device, Queue::Timer::on) {}

  std::unique_ptr<Buffer> allocate(uint64_t bytes) override {
    return std::make_unique<OpenClBuffer>(create_buffer(bytes, 0));
  }

  std::unique_ptr<Pinned> allocate_pinned(uint64_t bytes) override {
    return std::make_unique<OpenClPinned>(create_buffer(bytes, CL_MEM_ALLOC_HOST_PTR),
                                          queue_.handle(), bytes);
  }

  std::unique_ptr<Buffer> make_image(Buffer& texels, uint32_t width, uint32_t height) override {
    const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT32};
    const cl_image_desc shape{
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = width, .image_height = height};
    cl_int status = CL_SUCCESS;
    Owned<cl_mem> image(
        cl().CreateImage(context_.get(), CL_MEM_READ_ONLY, &format, &shape, nullptr, &status));
    check_allocation(status, "create an image");
    const std::array<size_t, 3> origin{};
    const std::array<size_t, 3> region{width, height, 1};
    check(cl().EnqueueCopyBufferToImage(queue_.handle(), memory_of(&texels), image.get(), 0,
                                        origin.data(), region.data(), 0, nullptr, nullptr),
          "fill an image");
    check(cl().Finish(queue_.handle()), "fill an image");
    return std::make_unique<OpenClBuffer>(std::move(image));
  }

  std::unique_ptr<Gemm> prepare_gemm(const GemmSpec& spec) override {
    return prepare_clblast(spec);
  }

  std::unique_ptr<Kernel> build(const KernelSpec& spec) override {
    return std::move(compile(source(spec, description_.dialect), {&spec, 1}).front());
  }

  std::vector<std::unique_ptr<Kernel>> build_together(std::span<const KernelSpec> specs) override {
    return compile(joint_source(specs, description_.dialect), specs);
  }

  Timing submit(const Commands& commands) override {
    const auto start = HostClock::now();
    queue_.start(commands);
    queue_.finish();
    const Seconds host = HostClock::now() - start;
    return {host, queue_.device_time(description_.timer_tick)};
  }

  Seconds time_on_host(const Commands& commands, const Commands& alongside) override {
    Queue& first = plain_queue(0);
    Queue* second = alongside.empty() ? nullptr : &plain_queue(1);
    const auto start = HostClock::now();
    first.start(commands);
    if (second != nullptr) {
      cl().Flush(first.handle());
      second->start(alongside);
      second->finish();
    }
    first.finish();
    return HostClock::now() - start;
  }

  std::optional<uint64_t> free_memory_bytes() override { return std::nullopt; }

 private:
  std::vector<std::unique_ptr<Kernel>> compile(const std::string& text,
                                               std::span<const KernelSpec> specs) const {
    const char* characters = text.c_str();
    cl_int status = CL_SUCCESS;
    const auto program = std::make_shared<Owned<cl_program>>(
        cl().CreateProgramWithSource(context_.get(), 1, &characters, nullptr, &status));
    check(status, "take the kernel's source");
    status = cl().BuildProgram(program->get(), 1, &description_.device,
                               build_options(specs.front(), description_.dialect).c_str(), nullptr,
                               nullptr);
    std::string log = build_log(program->get());
    std::vector<std::unique_ptr<Kernel>> kernels;
    for (const KernelSpec& spec : specs) {
      auto built = std::make_unique<OpenClKernel>();
      built->program = program;
      if (status == CL_SUCCESS) {
        built->kernel.reset(cl().CreateKernel(program->get(), name_of(spec).c_str(), &status));
      }
      if (status != CL_SUCCESS) {
        throw Failure(Cause::build,
                      formatted("OpenCL could not compile the kernel: error {}", status), log);
      }
      built->group_size = group_size_of(built->kernel.get());
      kernels.push_back(std::move(built));
    }
    kernels.front()->build_log = std::move(log);
    return kernels;
  }

  uint32_t group_size_of(cl_kernel kernel) const {
    size_t limit = 0;
    check(cl().GetKernelWorkGroupInfo(kernel, description_.device, CL_KERNEL_WORK_GROUP_SIZE,
                                      sizeof limit, &limit, nullptr),
          "query the kernel");
    const size_t ours = std::min(preferred_group_size, description_.max_group_size);
    return static_cast<uint32_t>(std::bit_floor(std::clamp<size_t>(limit, 1, ours)));
  }

  Queue& plain_queue(size_t index) {
    std::optional<Queue>& queue = plain_queues_.at(index);
    return queue ? *queue : queue.emplace(context_.get(), description_.device, Queue::Timer::off);
  }

  std::string build_log(cl_program program) const {
    size_t size = 0;
    cl().GetProgramBuildInfo(program, description_.device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
    std::string log(std::min<size_t>(size, MiB), '\0');
    cl().GetProgramBuildInfo(program, description_.device, CL_PROGRAM_BUILD_LOG, log.size(),
                             log.data(), nullptr);
    return std::string(trim(log));
  }

  Owned<cl_mem> create_buffer(uint64_t bytes, cl_mem_flags flags) const {
    cl_int status = CL_SUCCESS;
    Owned<cl_mem> memory(
        cl().CreateBuffer(context_.get(), CL_MEM_READ_WRITE | flags, bytes, nullptr, &status));
    check_allocation(status, "allocate memory");
    return memory;
  }

  DeviceDescription description_;
  Owned<cl_context> context_;
  Queue queue_;
  std::array<std::optional<Queue>, 2> plain_queues_;
};

}  // namespace

std::unique_ptr<Device> open_device(const DeviceDescription& description) {
  return std::make_unique<OpenClDevice>(description);
}

}  // namespace clpeak::gpu::opencl
