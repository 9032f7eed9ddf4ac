#pragma once

#include "gpu/vulkan/context.hpp"

namespace clpeak::gpu::vulkan {

enum class MemorySide { device, host };

class VulkanBuffer final : public Buffer {
 public:
  VulkanBuffer(const Context& context, uint64_t bytes, MemorySide place);

  VkBuffer handle() const { return buffer_.get(); }
  // Empty for a buffer on the device.
  std::span<std::byte> mapped() const { return mapped_; }

 private:
  Owned<VkDeviceMemory> memory_;
  Owned<VkBuffer> buffer_;
  std::span<std::byte> mapped_;
};

struct VulkanPinned final : Pinned {
  VulkanPinned(const Context& context, uint64_t size) : buffer(context, size, MemorySide::host) {
    bytes = buffer.mapped();
  }

  VulkanBuffer buffer;
};

// One of the two.
struct MemoryUser {
  VkImage image = VK_NULL_HANDLE;
  VkBuffer buffer = VK_NULL_HANDLE;
};

void allocate_memory(const Context& context, const VkMemoryRequirements& needs, MemorySide place,
                     MemoryUser user, VkDeviceMemory* memory);

std::optional<uint64_t> free_device_memory(const PhysicalDevice& device);

}  // namespace clpeak::gpu::vulkan
