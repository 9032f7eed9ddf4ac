#include "gpu/vulkan/buffer.hpp"

#include "support/error.hpp"

namespace clpeak::gpu::vulkan {
namespace {

// Drivers list the faster of two types with the same properties first.
uint32_t memory_type(const VkPhysicalDeviceMemoryProperties& memory, uint32_t allowed,
                     MemorySide place) {
  constexpr VkMemoryPropertyFlags mappable =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const std::array<VkMemoryPropertyFlags, 2> on_host{mappable | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
                                                     mappable};
  const std::array<VkMemoryPropertyFlags, 2> on_device{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0};
  for (const VkMemoryPropertyFlags wanted : place == MemorySide::host ? on_host : on_device) {
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((allowed >> type & 1) != 0 &&
          (memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
        return type;
      }
    }
  }
  throw Failure(Cause::driver, "Vulkan offers no fitting type of memory");
}

}  // namespace

// NVIDIA's driver takes 55 ms to allocate 2 GiB and as long to free them, but 5 ms and less if it
// is told their one user.
void allocate_memory(const Context& context, const VkMemoryRequirements& needs, MemorySide place,
                     MemoryUser user, VkDeviceMemory* memory) {
  const VkMemoryDedicatedAllocateInfo dedication{
      .sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
      .image = user.image,
      .buffer = user.buffer};
  const VkMemoryAllocateInfo request{
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
      .pNext = &dedication,
      .allocationSize = needs.size,
      .memoryTypeIndex = memory_type(context.physical.memory, needs.memoryTypeBits, place)};
  check(context.vk.vkAllocateMemory(context.device, &request, nullptr, memory), "allocate memory");
}

VulkanBuffer::VulkanBuffer(const Context& context, uint64_t bytes, MemorySide place)
    : memory_(context, context.vk.vkFreeMemory), buffer_(context, context.vk.vkDestroyBuffer) {
  const VkBufferCreateInfo request{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = bytes,
      .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
               VK_BUFFER_USAGE_TRANSFER_DST_BIT,
      .sharingMode =
          context.families.size() > 1 ? VK_SHARING_MODE_CONCURRENT : VK_SHARING_MODE_EXCLUSIVE,
      .queueFamilyIndexCount = static_cast<uint32_t>(context.families.size()),
      .pQueueFamilyIndices = context.families.data()};
  check(context.vk.vkCreateBuffer(context.device, &request, nullptr, buffer_.put()),
        "create a buffer");
  VkMemoryRequirements needs{};
  context.vk.vkGetBufferMemoryRequirements(context.device, handle(), &needs);
  allocate_memory(context, needs, place, {.buffer = handle()}, memory_.put());
  check(context.vk.vkBindBufferMemory(context.device, handle(), memory_.get(), 0), "bind memory");
  if (place == MemorySide::host) {
    void* address = nullptr;
    check(context.vk.vkMapMemory(context.device, memory_.get(), 0, VK_WHOLE_SIZE, 0, &address),
          "map memory");
    mapped_ = {static_cast<std::byte*>(address), bytes};
  }
}

std::optional<uint64_t> free_device_memory(const PhysicalDevice& device) {
  if (!device.has(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME)) {
    return std::nullopt;
  }
  VkPhysicalDeviceMemoryProperties2 head{.sType =
                                             VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2};
  VkPhysicalDeviceMemoryBudgetPropertiesEXT budget{};
  chain(head, budget, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT);
  vkGetPhysicalDeviceMemoryProperties2(device.handle, &head);
  const uint32_t heap =
      device.memory.memoryTypes[memory_type(device.memory, UINT32_MAX, MemorySide::device)]
          .heapIndex;
  return budget.heapBudget[heap] - std::min(budget.heapBudget[heap], budget.heapUsage[heap]);
}

}  // namespace clpeak::gpu::vulkan
