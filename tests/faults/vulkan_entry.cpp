// What the Vulkan loader calls to put the test layer into its chains.
#include <map>
#include <utility>
#include "faults/vulkan_layer.hpp"

namespace clpeak::fault {
namespace {

std::map<std::string_view, PFN_vkVoidFunction> instance_functions;
VkDevice the_device = VK_NULL_HANDLE;
PFN_vkGetInstanceProcAddr find_in_instance = nullptr;
PFN_vkGetDeviceProcAddr find_in_device = nullptr;

// This layer's link, which is taken off the chain for the next one.
template <class Info>
auto* take_link(const void* chain, VkStructureType type) {
  auto* info = static_cast<Info*>(const_cast<void*>(chain));
  while (info->sType != type || info->function != VK_LAYER_LINK_INFO) {
    info = static_cast<Info*>(const_cast<void*>(info->pNext));
  }
  return std::exchange(info->u.pLayerInfo, info->u.pLayerInfo->pNext);
}

VkResult create_instance(const VkInstanceCreateInfo* request, const VkAllocationCallbacks* heap,
                         VkInstance* instance) {
  at("load");
  find_in_instance = take_link<VkLayerInstanceCreateInfo>(
                         request->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                         ->pfnNextGetInstanceProcAddr;
  instance_functions["vkCreateInstance"] = find_in_instance(nullptr, "vkCreateInstance");
  const VkResult result = CLPEAK_BELOW(vkCreateInstance)(request, heap, instance);
  // Later on, the loader would answer with this layer's own.
  for (const char* name :
       {"vkCreateDevice", "vkGetPhysicalDeviceProperties", "vkGetPhysicalDeviceProperties2",
        "vkGetPhysicalDeviceQueueFamilyProperties"}) {
    instance_functions[name] = find_in_instance(*instance, name);
  }
  return result;
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* request,
                       const VkAllocationCallbacks* heap, VkDevice* device) {
  find_in_device = take_link<VkLayerDeviceCreateInfo>(request->pNext,
                                                      VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
                       ->pfnNextGetDeviceProcAddr;
  const VkResult result = CLPEAK_BELOW(vkCreateDevice)(physical, request, heap, device);
  the_device = *device;
  return result;
}

void destroy_device(VkDevice device, const VkAllocationCallbacks* heap) {
  at("teardown");
  CLPEAK_BELOW(vkDestroyDevice)(device, heap);
}

PFN_vkVoidFunction device_function(VkDevice device, const char* wanted) {
  const std::string_view name = wanted;
  CLPEAK_REPLACE(vkGetDeviceProcAddr, device_function)
  CLPEAK_REPLACE(vkDestroyDevice, destroy_device)
  const PFN_vkVoidFunction own = false_work(name);
  return own != nullptr ? own : find_in_device(device, wanted);
}

PFN_vkVoidFunction instance_function(VkInstance instance, const char* wanted) {
  const std::string_view name = wanted;
  CLPEAK_REPLACE(vkGetInstanceProcAddr, instance_function)
  CLPEAK_REPLACE(vkCreateInstance, create_instance)
  CLPEAK_REPLACE(vkCreateDevice, create_device)
  const PFN_vkVoidFunction own = false_query(name);
  return own != nullptr || find_in_instance == nullptr ? own : find_in_instance(instance, wanted);
}

}  // namespace

PFN_vkVoidFunction below(const char* name) {
  const auto found = instance_functions.find(name);
  return found != instance_functions.end() ? found->second : find_in_device(the_device, name);
}

}  // namespace clpeak::fault

extern "C" [[gnu::visibility("default")]] VkResult clpeak_negotiate(
    VkNegotiateLayerInterface* terms) {
  terms->loaderLayerInterfaceVersion = 2;
  terms->pfnGetInstanceProcAddr = clpeak::fault::instance_function;
  terms->pfnGetDeviceProcAddr = clpeak::fault::device_function;
  terms->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
