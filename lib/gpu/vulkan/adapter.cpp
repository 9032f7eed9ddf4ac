#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/backends.hpp"
#include "gpu/embedded.hpp"
#include "gpu/vulkan/matrices.hpp"
#include "gpu/vulkan/queue.hpp"

namespace clpeak::gpu {
namespace vulkan {
namespace {

class VulkanDevice final : public Device {
 public:
  explicit VulkanDevice(const PhysicalDevice& physical)
      : context_(physical),
        layout_(context_),
        queue_(context_, layout_, {context_.families[0], 0}) {}

  std::unique_ptr<Buffer> allocate(uint64_t bytes) override {
    return std::make_unique<VulkanBuffer>(context_, bytes, Place::device);
  }

  std::unique_ptr<Kernel> build(const KernelSpec& spec) override {
    return std::make_unique<VulkanKernel>(context_, layout_, spec);
  }

  std::unique_ptr<Pinned> allocate_pinned(uint64_t bytes) override {
    return std::make_unique<VulkanPinned>(context_, bytes);
  }

  std::unique_ptr<Buffer> make_image(Buffer& texels, uint32_t width, uint32_t height) override {
    auto image = std::make_unique<VulkanImage>(context_, width, height);
    queue_.fill(*image, static_cast<const VulkanBuffer&>(texels));
    return image;
  }

  Timing submit(const Commands& commands) override {
    queue_.make_room_for(commands);
    const auto start = HostClock::now();
    queue_.start(commands, Queue::Timer::on);
    queue_.finish();
    const Seconds host = HostClock::now() - start;
    return {host, queue_.device_time()};
  }

  Seconds time_on_host(const Commands& commands, const Commands& alongside) override {
    Queue& first = alongside.empty() ? queue_ : copy_queue(0);
    Queue* second = alongside.empty() ? nullptr : &copy_queue(1);
    first.make_room_for(commands);
    if (second != nullptr) {
      second->make_room_for(alongside);
    }
    const auto start = HostClock::now();
    first.start(commands, Queue::Timer::off);
    if (second != nullptr) {
      second->start(alongside, Queue::Timer::off);
      second->finish();
    }
    first.finish();
    return HostClock::now() - start;
  }

  std::optional<uint64_t> free_memory_bytes() override {
    return free_device_memory(context_.physical);
  }

 private:
  Queue& copy_queue(size_t index) {
    if (context_.copy_queues.empty()) {
      throw Unsupported("the device has no second family of queues");
    }
    std::optional<Queue>& queue = copy_queues_.at(index);
    return queue ? *queue : queue.emplace(context_, layout_, context_.copy_queues[index]);
  }

  Context context_;
  Layout layout_;
  Queue queue_;
  std::array<std::optional<Queue>, 2> copy_queues_;
};

class VulkanAdapter final : public Adapter {
 public:
  explicit VulkanAdapter(VkPhysicalDevice device) : physical_(device) {
    info = physical_.describe();
    max_arithmetic_lanes = 4;
    max_image_side = physical_.properties.limits.maxImageDimension2D;
    matrices = matrix_offer(physical_, advertised_tiles_);
    max_groups = std::min(max_groups, physical_.properties.limits.maxComputeWorkGroupCount[0]);
  }

  Refusal refuses(const KernelSpec& spec) const override {
    if (Refusal refusal = vulkan::refuses(spec, physical_.abilities)) {
      return refusal;
    }
    if (embedded_file(shader_name(spec, physical_.abilities)).empty()) {
      return "this build has no shader for these types";
    }
    return std::nullopt;
  }

  std::unique_ptr<Device> open(Monitor& monitor) const override {
    const std::string dots = join(physical_.accelerated_dot_products(), ", ");
    monitor.log(LogLevel::info,
                "accelerated 8-bit dot products: " + (dots.empty() ? "none" : dots));
    monitor.log(LogLevel::info, physical_.subgroup_widths());
    for (const std::string& tile : advertised_tiles_) {
      monitor.log(LogLevel::info, "advertised matrix tile: " + tile);
    }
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
  std::vector<std::string> advertised_tiles_;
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
