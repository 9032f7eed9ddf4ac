// A logical device with its queues, and ownership of what is made on it.
#pragma once

#include <cstddef>

#include "gpu/device.hpp"
#include "gpu/vulkan/physical_device.hpp"

namespace clpeak::gpu::vulkan {

struct QueuePlace {
  uint32_t family;
  uint32_t index;
};

class Context {
 public:
  explicit Context(PhysicalDevice physical_device);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  const PhysicalDevice physical;
  VkDevice device = VK_NULL_HANDLE;
  VolkDeviceTable vk{};
  std::vector<uint32_t> families;       // the compute queue's comes first
  std::vector<QueuePlace> copy_queues;  // two that can copy at the same time, or none
  uint32_t timestamp_bits = 0;
};

template <class Handle>
class Owned {
 public:
  using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

  Owned(const Context& context, Destroy destroy) : device_(context.device), destroy_(destroy) {}
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() {
    if (handle_ != VK_NULL_HANDLE) {
      destroy_(device_, handle_, nullptr);
    }
  }
  const Handle& get() const { return handle_; }
  Handle* put() { return &handle_; }

 private:
  VkDevice device_;
  Destroy destroy_;
  Handle handle_ = VK_NULL_HANDLE;
};

}  // namespace clpeak::gpu::vulkan
