#pragma once

#include "gpu/vulkan/context.hpp"

namespace clpeak::gpu::vulkan {

class VulkanImage final : public Buffer {
 public:
  VulkanImage(const Context& context, uint32_t width, uint32_t height);

  VkImageView view() const { return view_.get(); }

  // Copies the texels in, and leaves the image ready for shaders to read.
  void record_fill(VkCommandBuffer commands, VkBuffer texels) const;

 private:
  void record_change(VkCommandBuffer commands, VkImageLayout from, VkImageLayout to) const;

  const VolkDeviceTable& vk_;
  VkExtent3D extent_;
  Owned<VkDeviceMemory> memory_;
  Owned<VkImage> image_;
  Owned<VkImageView> view_;
};

}  // namespace clpeak::gpu::vulkan
