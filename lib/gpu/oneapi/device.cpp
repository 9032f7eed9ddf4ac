#include "gpu/oneapi/device.hpp"

#include <algorithm>

#include "gpu/oneapi/gemm.hpp"
#include "gpu/oneapi/memory.hpp"
#include "gpu/oneapi/module.hpp"
#include "gpu/oneapi/queue.hpp"

namespace clpeak::gpu::oneapi {
namespace {

Owned<ze_context_handle_t> create_context(ze_driver_handle_t driver) {
  const ze_context_desc_t wanted{ZE_STRUCTURE_TYPE_CONTEXT_DESC};
  return create<ze_context_handle_t>("create a context", ze().ContextCreate, driver, &wanted);
}

bool is_launch(const Command& command) {
  return std::holds_alternative<Launch>(command);
}

class OneApiDevice final : public Device {
 public:
  explicit OneApiDevice(const DeviceDescription& description)
      : description_(description), context_(create_context(description.driver)) {}

  std::unique_ptr<Buffer> allocate(uint64_t bytes) override {
    return allocate_on(context_.get(), description_.device, bytes);
  }

  std::unique_ptr<Buffer> allocate_on_peer(uint32_t peer, uint64_t bytes) override {
    return allocate_on(context_.get(), description_.peers.at(peer), bytes);
  }

  std::unique_ptr<Pinned> allocate_pinned(uint64_t bytes) override {
    return allocate_on_host(context_.get(), bytes);
  }

  std::unique_ptr<Buffer> make_image(Buffer& texels, uint32_t width, uint32_t height) override {
    auto image = create_image(context_.get(), description_.device, width, height);
    with_sound_queues([&] {
      Queue& queue = queue_on(description_.compute_engine);
      queue.record_image_fill(*image, texels);
      queue.start();
      queue.wait();
      queue.clear();
    });
    return image;
  }

  std::unique_ptr<Kernel> build(const KernelSpec& spec) override {
    return build_kernel(context_.get(), description_, spec);
  }

  std::unique_ptr<Gemm> prepare_gemm(const GemmSpec& spec) override {
    return prepare_onemkl(description_.uuid, spec);
  }

  Timing submit(const Commands& commands) override {
    if (std::ranges::any_of(commands, is_for_onemkl)) {
      return {run_in_onemkl(*this, commands)};
    }
    Timing timing;
    with_sound_queues([&] {
      Queue& queue = queue_on(description_.compute_engine);
      queue.record(commands, Queue::Timer::on);
      const auto start = HostClock::now();
      queue.start();
      queue.wait();
      timing.host = HostClock::now() - start;
      timing.device = queue.device_time();
      queue.clear();
    });
    return timing;
  }

  // The recording counts: it is part of a launch's cost, and a driver may pin or copy then.
  Seconds time_on_host(const Commands& commands, const Commands& alongside) override {
    if (std::ranges::any_of(commands, is_for_onemkl)) {
      return run_in_onemkl(*this, commands);
    }
    if (!alongside.empty() && description_.copy_engines.size() < 2) {
      throw Unsupported("the device has only one kind of engine that copies");
    }
    Seconds time{};
    with_sound_queues([&] {
      const bool computes = std::ranges::any_of(commands, is_launch);
      Queue& first =
          queue_on(computes ? description_.compute_engine : description_.copy_engines[0]);
      Queue* second = alongside.empty() ? nullptr : &queue_on(description_.copy_engines[1]);
      const auto start = HostClock::now();
      first.record(commands, Queue::Timer::off);
      first.start();
      if (second != nullptr) {
        second->record(alongside, Queue::Timer::off);
        second->start();
        second->wait();
      }
      first.wait();
      time = HostClock::now() - start;
      first.clear();
      if (second != nullptr) {
        second->clear();
      }
    });
    return time;
  }

  // Only Sysman tells, which takes a start of its own.
  std::optional<uint64_t> free_memory_bytes() override { return std::nullopt; }

 private:
  Queue& queue_on(uint32_t engine) {
    return queues_.try_emplace(engine, context_.get(), description_, engine).first->second;
  }

  // A queue that has met a fault may fail all later work, so the next use makes new ones.
  template <class Work>
  void with_sound_queues(Work work) {
    try {
      work();
    } catch (const std::exception&) {
      queues_.clear();
      throw;
    }
  }

  DeviceDescription description_;
  Owned<ze_context_handle_t> context_;
  std::map<uint32_t, Queue> queues_;  // by engine
};

}  // namespace

std::unique_ptr<Device> open_device(const DeviceDescription& description) {
  return std::make_unique<OneApiDevice>(description);
}

}  // namespace clpeak::gpu::oneapi
