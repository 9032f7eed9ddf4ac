#include "gpu/vulkan/device.hpp"

#include "gpu/vulkan/queue.hpp"

namespace clpeak::gpu::vulkan {
namespace {

class VulkanDevice final : public Device {
 public:
  explicit VulkanDevice(const PhysicalDevice& physical)
      : context_(physical),
        layout_(context_),
        queue_(context_, layout_, {context_.families[0], 0}) {}

  std::unique_ptr<Buffer> allocate(uint64_t bytes) override {
    return std::make_unique<VulkanBuffer>(context_, bytes, MemorySide::device);
  }

  std::unique_ptr<Kernel> build(const KernelSpec& spec) override {
    return std::make_unique<VulkanKernel>(context_, layout_, spec);
  }

  std::unique_ptr<Pinned> allocate_pinned(uint64_t bytes) override {
    return std::make_unique<VulkanPinned>(context_, bytes);
  }

  std::unique_ptr<Buffer> make_image(Buffer& texels, uint32_t width, uint32_t height) override {
    auto image = std::make_unique<VulkanImage>(context_, width, height);
    queue_.fill(*image, static_cast<const VulkanBuffer&>(texels));
    return image;
  }

  Timing submit(const Commands& commands) override {
    queue_.make_room_for(commands);
    const auto start = HostClock::now();
    queue_.start(commands, Queue::Timer::on);
    queue_.finish();
    const Seconds host = HostClock::now() - start;
    return {host, queue_.device_time()};
  }

  Seconds time_on_host(const Commands& commands, const Commands& alongside) override {
    Queue& first = alongside.empty() ? queue_ : copy_queue(0);
    Queue* second = alongside.empty() ? nullptr : &copy_queue(1);
    first.make_room_for(commands);
    if (second != nullptr) {
      second->make_room_for(alongside);
    }
    const auto start = HostClock::now();
    first.start(commands, Queue::Timer::off);
    if (second != nullptr) {
      second->start(alongside, Queue::Timer::off);
      second->finish();
    }
    first.finish();
    return HostClock::now() - start;
  }

  Seconds time_interleaved(const Commands& uploads, const Commands& downloads) override {
    const auto start = HostClock::now();
    queue_.start_interleaved(uploads, downloads);
    queue_.finish();
    return HostClock::now() - start;
  }

  std::optional<uint64_t> free_memory_bytes() override {
    return free_device_memory(context_.physical);
  }

 private:
  Queue& copy_queue(size_t index) {
    if (context_.copy_queues.empty()) {
      throw Unsupported("the device has no second family of queues");
    }
    std::optional<Queue>& queue = copy_queues_.at(index);
    return queue ? *queue : queue.emplace(context_, layout_, context_.copy_queues[index]);
  }

  Context context_;
  Layout layout_;
  Queue queue_;
  std::array<std::optional<Queue>, 2> copy_queues_;
};

}  // namespace

std::unique_ptr<Device> open_device(const PhysicalDevice& physical) {
  return std::make_unique<VulkanDevice>(physical);
}

}  // namespace clpeak::gpu::vulkan
