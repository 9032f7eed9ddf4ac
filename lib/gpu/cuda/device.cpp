#include "gpu/cuda/device.hpp"

#include <algorithm>
#include <bit>

#include "core/error.hpp"
#include "gpu/cuda/gemm.hpp"
#include "gpu/cuda/memory.hpp"

namespace clpeak::gpu::cuda {
namespace {

struct CudaKernel final : Kernel {
  Owned<Module, &Driver::unload_module> module;
  Function function = nullptr;
};

class CudaDevice final : public Device {
 public:
  CudaDevice(DeviceHandle handle, ptx::Target target) : context_(handle), target_(target) {
    context_.enter();
    check(driver_.create_stream(stream_.put(), stream_non_blocking), "create a stream");
    check(driver_.create_stream(second_stream_.put(), stream_non_blocking), "create a stream");
    check(driver_.create_event(start_.put(), 0), "create an event");
    check(driver_.create_event(end_.put(), 0), "create an event");
  }

  std::unique_ptr<Buffer> allocate(uint64_t bytes) override {
    return std::make_unique<CudaBuffer>(context_, bytes);
  }

  std::unique_ptr<Pinned> allocate_pinned(uint64_t bytes) override {
    return std::make_unique<CudaPinned>(bytes);
  }

  std::unique_ptr<Buffer> make_image(Buffer& texels, uint32_t width, uint32_t height) override {
    return std::make_unique<CudaImage>(address_of(&texels), width, height, stream_.get());
  }

  std::unique_ptr<Buffer> allocate_on_peer(uint32_t peer, uint64_t bytes) override {
    return std::make_unique<PeerBuffer>(context_, peer, bytes);
  }

  std::unique_ptr<Gemm> prepare_gemm(const GemmSpec& spec) override {
    if (!blas_) {
      blas_.emplace(context_, stream_.get());
    }
    return blas_->prepare(spec);
  }

  std::unique_ptr<Kernel> build(const KernelSpec& spec) override {
    context_.enter();
    const std::string source = ptx::source(spec, target_);
    std::string log(16 * KiB, '\0');
    std::array options{jit_error_log, jit_error_log_bytes};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes sizes this way
    std::array<void*, 2> values{log.data(), reinterpret_cast<void*>(log.size() - 1)};
    auto kernel = std::make_unique<CudaKernel>();
    try {
      check(driver_.load_module(kernel->module.put(), source.c_str(), options.size(),
                                options.data(), values.data()),
            "compile the kernel");
    } catch (const Failure& failure) {
      const Cause cause = failure.cause() == Cause::driver ? Cause::build : failure.cause();
      throw Failure(cause, failure.what(), log.substr(0, log.find('\0')));
    }
    check(driver_.module_function(&kernel->function, kernel->module.get(), name_of(spec).c_str()),
          "find the kernel");
    int threads = 0;
    check(driver_.function_attribute(&threads, function_max_threads, kernel->function),
          "query the kernel");
    kernel->group_size = std::min(preferred_group_size, std::bit_floor<uint32_t>(threads));
    return kernel;
  }

  Timing submit(const Commands& commands) override {
    Function lead_in =
        std::holds_alternative<Launch>(commands.front()) ? lead_in_kernel() : nullptr;
    const auto start = HostClock::now();
    if (lead_in != nullptr) {
      check(driver_.launch(lead_in, 1, 1, 1, 1, 1, 1, 0, stream_.get(), nullptr, nullptr),
            "launch the kernel");
    }
    check(driver_.record_event(start_.get(), stream_.get()), "record an event");
    enqueue_all(commands, stream_.get());
    check(driver_.record_event(end_.get(), stream_.get()), "record an event");
    check(driver_.wait_for_stream(stream_.get()), "finish its work");
    const Seconds host = HostClock::now() - start;
    float milliseconds = 0;
    check(driver_.milliseconds_between(&milliseconds, start_.get(), end_.get()), "read its timer");
    return {host, Seconds(milliseconds / 1e3)};
  }

  Seconds time_on_host(const Commands& commands, const Commands& alongside) override {
    const auto start = HostClock::now();
    enqueue_all(commands, stream_.get());
    if (!alongside.empty()) {
      enqueue_all(alongside, second_stream_.get());
      check(driver_.wait_for_stream(second_stream_.get()), "finish its work");
    }
    check(driver_.wait_for_stream(stream_.get()), "finish its work");
    return HostClock::now() - start;
  }

  std::optional<uint64_t> free_memory_bytes() override {
    size_t available = 0;
    size_t total = 0;
    check(driver_.memory_info(&available, &total), "query its memory");
    return available;
  }

 private:
  // Keeps the card busy while the host queues the first event and the launch. On an idle card the
  // event would pass at once, and the host's delay before the launch would count as the kernel's.
  Function lead_in_kernel() {
    if (lead_in_ == nullptr) {
      check(driver_.load_module(lead_in_module_.put(), ptx::lead_in_source, 0, nullptr, nullptr),
            "compile the kernel");
      check(driver_.module_function(&lead_in_, lead_in_module_.get(), "lead_in"),
            "find the kernel");
    }
    return lead_in_;
  }

  void enqueue_all(const Commands& commands, Stream stream) {
    for (const Command& command : commands) {
      std::visit([&](const auto& one) { enqueue(one, stream); }, command);
    }
  }

  void enqueue(const Launch& launch, Stream stream) {
    std::vector<Address> addresses;
    std::ranges::transform(launch.buffers, std::back_inserter(addresses), address_of);
    std::vector scalars = launch.scalars;
    std::vector<void*> arguments;
    arguments.reserve(addresses.size() + scalars.size());
    for (Address& address : addresses) {
      arguments.push_back(&address);
    }
    for (uint32_t& scalar : scalars) {
      arguments.push_back(&scalar);
    }
    const auto& kernel = static_cast<const CudaKernel&>(*launch.kernel);
    check(driver_.launch(kernel.function, launch.groups, 1, 1, kernel.group_size, 1, 1, 0, stream,
                         arguments.data(), nullptr),
          "launch the kernel");
  }

  void enqueue(const Upload& copy, Stream stream) {
    check(driver_.upload(address_of(copy.to) + copy.offset, copy.from.data(), copy.from.size(),
                         stream),
          "copy to the device");
  }

  void enqueue(const Download& copy, Stream stream) {
    check(driver_.download(copy.to.data(), address_of(copy.from) + copy.offset, copy.to.size(),
                           stream),
          "copy from the device");
  }

  void enqueue(const Copy& copy, Stream stream) {
    const auto& to = static_cast<const CudaMemory&>(*copy.to);
    const auto& from = static_cast<const CudaMemory&>(*copy.from);
    const Address target = to.argument + copy.to_offset;
    const Address source = from.argument + copy.from_offset;
    check(to.context == from.context
              ? driver_.copy(target, source, copy.bytes, stream)
              : driver_.copy_to_peer(target, to.context, source, from.context, copy.bytes, stream),
          "copy device memory");
  }

  void enqueue(const Multiply& multiply, Stream stream) { blas_->enqueue(multiply, stream); }

  const Driver& driver_ = driver();
  PrimaryContext context_;
  ptx::Target target_;
  Owned<Stream, &Driver::destroy_stream> stream_;
  Owned<Stream, &Driver::destroy_stream> second_stream_;
  Owned<Event, &Driver::destroy_event> start_;
  Owned<Event, &Driver::destroy_event> end_;
  Owned<Module, &Driver::unload_module> lead_in_module_;
  Function lead_in_ = nullptr;
  std::optional<BlasLt> blas_;
};

}  // namespace

std::unique_ptr<Device> open_device(DeviceHandle handle, ptx::Target target) {
  return std::make_unique<CudaDevice>(handle, target);
}

}  // namespace clpeak::gpu::cuda
