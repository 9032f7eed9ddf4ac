#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/backends.hpp"
#include "gpu/embedded.hpp"
#include "gpu/vulkan/queue.hpp"

namespace clpeak::gpu {
namespace vulkan {
namespace {

class VulkanDevice final : public Device {
 public:
  explicit VulkanDevice(const PhysicalDevice& physical)
      : context_(physical), layout_(context_), queue_(context_, layout_) {}

  std::unique_ptr<Buffer> allocate(uint64_t bytes) override {
    return std::make_unique<VulkanBuffer>(context_, bytes, Place::device);
  }

  std::unique_ptr<Kernel> build(const KernelSpec& spec) override {
    return std::make_unique<VulkanKernel>(context_, layout_, spec);
  }

  Timing submit(const std::vector<Command>& commands) override { return queue_.submit(commands); }

  std::optional<uint64_t> free_memory_bytes() override {
    return free_device_memory(context_.physical);
  }

 private:
  Context context_;
  Layout layout_;
  Queue queue_;
};

class VulkanAdapter final : public Adapter {
 public:
  explicit VulkanAdapter(VkPhysicalDevice device) : physical_(device) {
    info = physical_.describe();
    max_arithmetic_lanes = 4;
    max_groups = std::min(max_groups, physical_.properties.limits.maxComputeWorkGroupCount[0]);
  }

  Refusal refuses(const KernelSpec& spec) const override {
    if (Refusal refusal = vulkan::refuses(spec, physical_.abilities)) {
      return refusal;
    }
    if (embedded_file(shader_name(spec, physical_.abilities)).empty()) {
      return "this build's glslang could not compile the shader; rebuild with glslang 16 or later";
    }
    return std::nullopt;
  }

  std::unique_ptr<Device> open(Monitor& monitor) const override {
    const std::string dots = join(physical_.accelerated_dot_products(), ", ");
    monitor.log(LogLevel::info,
                "accelerated 8-bit dot products: " + (dots.empty() ? "none" : dots));
    std::string extensions = "extensions:";
    for (const VkExtensionProperties& extension : physical_.extensions) {
      extensions += concat(' ', extension.extensionName);
    }
    monitor.log(LogLevel::debug, extensions);
    warn_of_tools(monitor);
    return std::make_unique<VulkanDevice>(physical_);
  }

 private:
  void warn_of_tools(Monitor& monitor) const {
    if (std::min(instance().version, physical_.properties.apiVersion) < VK_API_VERSION_1_3) {
      return;
    }
    const VkPhysicalDeviceToolProperties blank{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TOOL_PROPERTIES};
    for (const auto& tool : list_of(blank, vkGetPhysicalDeviceToolProperties, physical_.handle)) {
      monitor.log(LogLevel::warning, concat("the Vulkan tool ", in_quotes(tool.name),
                                            " is active and may cost speed"));
    }
  }

  PhysicalDevice physical_;
};

}  // namespace
}  // namespace vulkan

Adapters enumerate_vulkan(Monitor& monitor) {
  VkInstance instance = vulkan::instance().handle;
  Adapters adapters;
  for (VkPhysicalDevice device :
       vulkan::list_of(VkPhysicalDevice{}, vkEnumeratePhysicalDevices, instance)) {
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(device, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_1) {
      monitor.log(LogLevel::warning,
                  concat(in_quotes(properties.deviceName), " is left out: it has only Vulkan 1.0"));
    } else {
      adapters.push_back(std::make_unique<vulkan::VulkanAdapter>(device));
    }
  }
  return adapters;
}

}  // namespace clpeak::gpu
