// Records commands, submits them and waits.
#pragma once

#include <memory>
#include <vector>

#include "gpu/vulkan/buffer.hpp"
#include "gpu/vulkan/pipeline.hpp"

namespace clpeak::gpu::vulkan {

class Queue {
 public:
  Queue(const Context& context, const Layout& layout);

  Timing submit(const std::vector<Command>& commands);

 private:
  void make_room_for(const std::vector<Command>& commands);
  void record(const Launch& launch);
  void record(const Upload& copy);
  void record(const Download& copy);
  void record_barrier();
  void record_timestamp(uint32_t query);
  void run_recorded();
  Seconds device_time() const;

  const Context& context_;
  const VolkDeviceTable& vk_;
  const Layout& layout_;
  Owned<VkCommandPool> command_pool_;
  Owned<VkDescriptorPool> descriptor_pool_;
  Owned<VkQueryPool> timestamps_;
  Owned<VkFence> fence_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;

  // Copies to and from ordinary host memory pass through here.
  std::unique_ptr<VulkanBuffer> staging_;
  uint64_t staged_bytes_ = 0;
  std::vector<std::pair<uint64_t, std::span<std::byte>>> staged_downloads_;
};

}  // namespace clpeak::gpu::vulkan
