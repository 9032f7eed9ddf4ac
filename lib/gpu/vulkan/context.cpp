#include "gpu/vulkan/context.hpp"

#include <algorithm>
#include <utility>

#include "support/error.hpp"

namespace clpeak::gpu::vulkan {

Context::Context(PhysicalDevice physical_device) : physical(std::move(physical_device)) {
  const auto offered =
      list_of(VkQueueFamilyProperties{}, vkGetPhysicalDeviceQueueFamilyProperties, physical.handle);
  const auto take_family = [&](VkQueueFlags wanted, VkQueueFlags unwanted) {
    for (uint32_t family = 0; family < offered.size(); ++family) {
      if ((offered[family].queueFlags & (wanted | unwanted)) == wanted &&
          std::ranges::count(families, family) == 0) {
        families.push_back(family);
        return true;
      }
    }
    return false;
  };
  if (!take_family(VK_QUEUE_COMPUTE_BIT, 0)) {
    throw Unsupported("the device has no compute queue");
  }
  timestamp_bits = offered[families[0]].timestampValidBits;
  // A family that can only copy is an engine of its own.
  if (!take_family(VK_QUEUE_TRANSFER_BIT, VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT)) {
    take_family(VK_QUEUE_COMPUTE_BIT, 0);
  }

  const bool two_engines = families.size() > 1 && offered[families[1]].queueCount > 1;
  if (families.size() > 1) {
    copy_queues = {{families[1], 0},
                   two_engines ? QueuePlace{families[1], 1} : QueuePlace{families[0], 0}};
  }

  const std::array priorities{1.0F, 1.0F};
  std::vector<VkDeviceQueueCreateInfo> queues;
  queues.reserve(families.size());
  for (const uint32_t family : families) {
    queues.push_back({.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                      .queueFamilyIndex = family,
                      .queueCount = two_engines && family == families[1] ? 2U : 1U,
                      .pQueuePriorities = priorities.data()});
  }
  const Features features(physical);
  const VkDeviceCreateInfo request{
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = &features.core,
      .queueCreateInfoCount = static_cast<uint32_t>(queues.size()),
      .pQueueCreateInfos = queues.data(),
      .enabledExtensionCount = static_cast<uint32_t>(features.extensions.size()),
      .ppEnabledExtensionNames = features.extensions.data()};
  check(vkCreateDevice(physical.handle, &request, nullptr, &device), "open the device");
  volkLoadDeviceTable(&vk, device);
}

Context::~Context() {
  vk.vkDestroyDevice(device, nullptr);
}

}  // namespace clpeak::gpu::vulkan
