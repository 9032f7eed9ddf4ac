#include "gpu/cuda_hip/device.hpp"

#include <algorithm>
#include <bit>

namespace clpeak::gpu::cuda_hip {
namespace {

struct ModuleKernel final : Kernel {
  std::shared_ptr<void> home;
  Function function = nullptr;
};

}  // namespace

StreamDevice::StreamDevice(const Driver& driver, DeviceHandle handle)
    : driver_(driver), context_(driver, handle) {
  context_.enter();
  driver_.check(driver_.create_stream(stream_.put(), stream_non_blocking), "create a stream");
  driver_.check(driver_.create_stream(second_stream_.put(), stream_non_blocking),
                "create a stream");
  driver_.check(driver_.create_event(start_.put(), 0), "create an event");
  driver_.check(driver_.create_event(end_.put(), 0), "create an event");
}

std::unique_ptr<Buffer> StreamDevice::allocate(uint64_t bytes) {
  return std::make_unique<LinearBuffer>(context_, bytes);
}

std::unique_ptr<Pinned> StreamDevice::allocate_pinned(uint64_t bytes) {
  return std::make_unique<PinnedMemory>(driver_, bytes);
}

std::unique_ptr<Buffer> StreamDevice::make_image(Buffer& texels, uint32_t width, uint32_t height) {
  return std::make_unique<Image>(driver_, address_of(&texels), width, height, stream_.get());
}

std::unique_ptr<Buffer> StreamDevice::allocate_on_peer(uint32_t peer, uint64_t bytes) {
  return std::make_unique<PeerBuffer>(context_, peer, bytes);
}

std::unique_ptr<Kernel> StreamDevice::kernel_in(std::shared_ptr<OwnedModule> module,
                                                const KernelSpec& spec) const {
  Function function = nullptr;
  driver_.check(driver_.module_function(&function, module->get(), name_of(spec).c_str()),
                "find the kernel");
  return kernel_of(function, std::move(module));
}

std::unique_ptr<Kernel> StreamDevice::kernel_of(Function function,
                                                std::shared_ptr<void> home) const {
  auto kernel = std::make_unique<ModuleKernel>();
  kernel->home = std::move(home);
  kernel->function = function;
  int threads = 0;
  driver_.check(driver_.function_attribute(&threads, function_max_threads, kernel->function),
                "query the kernel");
  kernel->group_size = std::min(preferred_group_size, std::bit_floor<uint32_t>(threads));
  return kernel;
}

Timing StreamDevice::submit(const Commands& commands) {
  Function lead_in = std::holds_alternative<Launch>(commands.front()) ? lead_in_kernel() : nullptr;
  const auto start = HostClock::now();
  if (lead_in != nullptr) {
    driver_.check(driver_.launch(lead_in, 1, 1, 1, 1, 1, 1, 0, stream_.get(), nullptr, nullptr),
                  "launch the kernel");
  }
  driver_.check(driver_.record_event(start_.get(), stream_.get()), "record an event");
  enqueue_all(commands, stream_.get());
  driver_.check(driver_.record_event(end_.get(), stream_.get()), "record an event");
  driver_.check(driver_.wait_for_stream(stream_.get()), "finish its work");
  const Seconds host = HostClock::now() - start;
  float milliseconds = 0;
  driver_.check(driver_.milliseconds_between(&milliseconds, start_.get(), end_.get()),
                "read its timer");
  return {host, Seconds(milliseconds / 1e3)};
}

Seconds StreamDevice::time_on_host(const Commands& commands, const Commands& alongside) {
  const auto start = HostClock::now();
  enqueue_all(commands, stream_.get());
  if (!alongside.empty()) {
    enqueue_all(alongside, second_stream_.get());
    driver_.check(driver_.wait_for_stream(second_stream_.get()), "finish its work");
  }
  driver_.check(driver_.wait_for_stream(stream_.get()), "finish its work");
  return HostClock::now() - start;
}

std::optional<uint64_t> StreamDevice::free_memory_bytes() {
  size_t available = 0;
  size_t total = 0;
  driver_.check(driver_.memory_info(&available, &total), "query its memory");
  return available;
}

void StreamDevice::enqueue_all(const Commands& commands, Stream stream) {
  for (const Command& command : commands) {
    std::visit([&](const auto& one) { enqueue(one, stream); }, command);
  }
}

void StreamDevice::enqueue(const Launch& launch, Stream stream) {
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
  const auto& kernel = static_cast<const ModuleKernel&>(*launch.kernel);
  driver_.check(driver_.launch(kernel.function, launch.groups, 1, 1, kernel.group_size, 1, 1, 0,
                               stream, arguments.data(), nullptr),
                "launch the kernel");
}

void StreamDevice::enqueue(const Upload& copy, Stream stream) {
  driver_.check(
      driver_.upload(address_of(copy.to) + copy.offset, copy.from.data(), copy.from.size(), stream),
      "copy to the device");
}

void StreamDevice::enqueue(const Download& copy, Stream stream) {
  driver_.check(
      driver_.download(copy.to.data(), address_of(copy.from) + copy.offset, copy.to.size(), stream),
      "copy from the device");
}

void StreamDevice::enqueue(const Copy& copy, Stream stream) {
  const auto& to = static_cast<const Memory&>(*copy.to);
  const auto& from = static_cast<const Memory&>(*copy.from);
  const Address target = to.argument + copy.to_offset;
  const Address source = from.argument + copy.from_offset;
  driver_.check(to.context == from.context ? driver_.copy(target, source, copy.bytes, stream)
                                           : driver_.copy_to_peer(target, to.context, source,
                                                                  from.context, copy.bytes, stream),
                "copy device memory");
}

void StreamDevice::enqueue(const Multiply& multiply, Stream stream) {
  static_cast<const StreamGemm*>(multiply.gemm)->enqueue(multiply, stream);
}

}  // namespace clpeak::gpu::cuda_hip
