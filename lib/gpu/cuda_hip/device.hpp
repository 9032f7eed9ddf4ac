// Memory, streams and timing. A backend adds how kernels are built, and its GEMM libraries.
#pragma once

#include <memory>

#include "gpu/cuda_hip/memory.hpp"

namespace clpeak::gpu::cuda_hip {

using OwnedModule = Owned<Module, &Driver::unload_module>;

struct StreamGemm : Gemm {
  virtual void enqueue(const Multiply& multiply, Stream stream) const = 0;
};

class StreamDevice : public Device {
 public:
  StreamDevice(const Driver& driver, DeviceHandle handle);

  std::unique_ptr<Buffer> allocate(uint64_t bytes) final;
  std::unique_ptr<Pinned> allocate_pinned(uint64_t bytes) final;
  std::unique_ptr<Buffer> make_image(Buffer& texels, uint32_t width, uint32_t height) final;
  std::unique_ptr<Buffer> allocate_on_peer(uint32_t peer, uint64_t bytes) final;
  Timing submit(const Commands& commands) final;
  Seconds time_on_host(const Commands& commands, const Commands& alongside) final;
  std::optional<uint64_t> free_memory_bytes() final;

 protected:
  const PrimaryContext& context() const { return context_; }
  Stream stream() const { return stream_.get(); }

  std::unique_ptr<Kernel> kernel_in(std::shared_ptr<OwnedModule> module,
                                    const KernelSpec& spec) const;
  // `home` is what the function lives in.
  std::unique_ptr<Kernel> kernel_of(Function function, std::shared_ptr<void> home) const;

  // Keeps the card busy while the host queues the first event and the launch. On an idle card the
  // event would pass at once, and the host's delay before the launch would count as the kernel's.
  virtual Function lead_in_kernel() { return nullptr; }

 private:
  void enqueue_all(const Commands& commands, Stream stream);
  void enqueue(const Launch& launch, Stream stream);
  void enqueue(const Upload& copy, Stream stream);
  void enqueue(const Download& copy, Stream stream);
  void enqueue(const Copy& copy, Stream stream);
  static void enqueue(const Multiply& multiply, Stream stream);

  const Driver& driver_;
  PrimaryContext context_;
  Owned<Stream, &Driver::destroy_stream> stream_{driver_};
  Owned<Stream, &Driver::destroy_stream> second_stream_{driver_};
  Owned<Event, &Driver::destroy_event> start_{driver_};
  Owned<Event, &Driver::destroy_event> end_{driver_};
};

}  // namespace clpeak::gpu::cuda_hip
