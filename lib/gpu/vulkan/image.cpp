#include "gpu/vulkan/image.hpp"

#include "gpu/vulkan/buffer.hpp"

namespace clpeak::gpu::vulkan {
namespace {

constexpr VkFormat format = VK_FORMAT_R32G32B32A32_UINT;
constexpr VkImageSubresourceRange whole_image{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

}  // namespace

VulkanImage::VulkanImage(const Context& context, uint32_t width, uint32_t height)
    : vk_(context.vk),
      extent_{width, height, 1},
      memory_(context, vk_.vkFreeMemory),
      image_(context, vk_.vkDestroyImage),
      view_(context, vk_.vkDestroyImageView) {
  const VkImageCreateInfo image{
      .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .imageType = VK_IMAGE_TYPE_2D,
      .format = format,
      .extent = extent_,
      .mipLevels = 1,
      .arrayLayers = 1,
      .samples = VK_SAMPLE_COUNT_1_BIT,
      .tiling = VK_IMAGE_TILING_OPTIMAL,
      .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
  check(vk_.vkCreateImage(context.device, &image, nullptr, image_.put()), "create an image");
  VkMemoryRequirements needs{};
  vk_.vkGetImageMemoryRequirements(context.device, image_.get(), &needs);
  allocate_memory(context, needs, MemorySide::device, {.image = image_.get()}, memory_.put());
  check(vk_.vkBindImageMemory(context.device, image_.get(), memory_.get(), 0), "bind memory");
  const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = image_.get(),
                                   .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                   .format = format,
                                   .subresourceRange = whole_image};
  check(vk_.vkCreateImageView(context.device, &view, nullptr, view_.put()), "create an image view");
}

void VulkanImage::record_change(VkCommandBuffer commands, VkImageLayout from,
                                VkImageLayout to) const {
  const VkImageMemoryBarrier change{
      .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
      .oldLayout = from,
      .newLayout = to,
      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .image = image_.get(),
      .subresourceRange = whole_image};
  vk_.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                           VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                           &change);
}

void VulkanImage::record_fill(VkCommandBuffer commands, VkBuffer texels) const {
  constexpr VkImageLayout for_copying = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
  record_change(commands, VK_IMAGE_LAYOUT_UNDEFINED, for_copying);
  const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                 .imageExtent = extent_};
  vk_.vkCmdCopyBufferToImage(commands, texels, image_.get(), for_copying, 1, &region);
  record_change(commands, for_copying, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

}  // namespace clpeak::gpu::vulkan
