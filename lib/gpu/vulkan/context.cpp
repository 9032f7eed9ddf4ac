#include "gpu/vulkan/context.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"

namespace clpeak::gpu::vulkan {

Context::Context(PhysicalDevice physical_device) : physical(std::move(physical_device)) {
  const auto families =
      list_of(VkQueueFamilyProperties{}, vkGetPhysicalDeviceQueueFamilyProperties, physical.handle);
  const auto family = std::ranges::find_if(
      families, [](auto& one) { return (one.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0; });
  if (family == families.end()) {
    throw Unsupported("the device has no compute queue");
  }
  queue_family = static_cast<uint32_t>(family - families.begin());
  timestamp_bits = family->timestampValidBits;

  const float priority = 1;
  const VkDeviceQueueCreateInfo queues{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueFamilyIndex = queue_family,
                                       .queueCount = 1,
                                       .pQueuePriorities = &priority};
  const Features features(physical);
  const VkDeviceCreateInfo request{
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = &features.core,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queues,
      .enabledExtensionCount = static_cast<uint32_t>(features.extensions.size()),
      .ppEnabledExtensionNames = features.extensions.data()};
  check(vkCreateDevice(physical.handle, &request, nullptr, &device), "open the device");
  volkLoadDeviceTable(&vk, device);
  vk.vkGetDeviceQueue(device, queue_family, 0, &queue);
}

Context::~Context() {
  vk.vkDestroyDevice(device, nullptr);
}

}  // namespace clpeak::gpu::vulkan
