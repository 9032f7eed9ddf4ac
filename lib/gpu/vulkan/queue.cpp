#include "gpu/vulkan/queue.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace clpeak::gpu::vulkan {
namespace {

constexpr uint32_t most_launches = 256;

VkBuffer handle_of(const Buffer* buffer) {
  return static_cast<const VulkanBuffer*>(buffer)->handle();
}

}  // namespace

Queue::Queue(const Context& context, const Layout& layout)
    : context_(context),
      vk_(context.vk),
      layout_(layout),
      command_pool_(context, vk_.vkDestroyCommandPool),
      descriptor_pool_(context, vk_.vkDestroyDescriptorPool),
      timestamps_(context, vk_.vkDestroyQueryPool),
      fence_(context, vk_.vkDestroyFence) {
  VkDevice device = context.device;
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .queueFamilyIndex = context.queue_family};
  check(vk_.vkCreateCommandPool(device, &pool, nullptr, command_pool_.put()),
        "create a command pool");
  const VkCommandBufferAllocateInfo buffer{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = command_pool_.get(),
                                           .commandBufferCount = 1};
  check(vk_.vkAllocateCommandBuffers(device, &buffer, &commands_), "create a command buffer");
  const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                  most_launches * buffer_bindings};
  const VkDescriptorPoolCreateInfo descriptors{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
      .maxSets = most_launches,
      .poolSizeCount = 1,
      .pPoolSizes = &size};
  check(vk_.vkCreateDescriptorPool(device, &descriptors, nullptr, descriptor_pool_.put()),
        "create a descriptor pool");
  const VkQueryPoolCreateInfo queries{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                      .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                      .queryCount = 2};
  check(vk_.vkCreateQueryPool(device, &queries, nullptr, timestamps_.put()), "create a timer");
  const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  check(vk_.vkCreateFence(device, &fence, nullptr, fence_.put()), "create a fence");
}

void Queue::make_room_for(const std::vector<Command>& commands) {
  uint64_t bytes = 0;
  for (const Command& command : commands) {
    if (const auto* upload = std::get_if<Upload>(&command)) {
      bytes += upload->from.size();
    } else if (const auto* download = std::get_if<Download>(&command)) {
      bytes += download->to.size();
    }
  }
  if (bytes > (staging_ ? staging_->mapped().size() : 0)) {
    staging_.reset();
    staging_ =
        std::make_unique<VulkanBuffer>(context_, std::bit_ceil(std::max(bytes, MiB)), Place::host);
  }
  staged_bytes_ = 0;
  staged_downloads_.clear();
}

void Queue::record(const Launch& launch) {
  const VkDescriptorSetAllocateInfo request{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                            .descriptorPool = descriptor_pool_.get(),
                                            .descriptorSetCount = 1,
                                            .pSetLayouts = &layout_.descriptors.get()};
  VkDescriptorSet set = VK_NULL_HANDLE;
  check(vk_.vkAllocateDescriptorSets(context_.device, &request, &set), "allocate descriptors");
  for (uint32_t binding = 0; binding < launch.buffers.size(); ++binding) {
    const VkDescriptorBufferInfo buffer{handle_of(launch.buffers[binding]), 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set,
                                     .dstBinding = binding,
                                     .descriptorCount = 1,
                                     .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                     .pBufferInfo = &buffer};
    vk_.vkUpdateDescriptorSets(context_.device, 1, &write, 0, nullptr);
  }
  VkPipelineLayout layout = layout_.pipeline.get();
  vk_.vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE,
                        static_cast<const VulkanKernel*>(launch.kernel)->handle());
  vk_.vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0,
                              nullptr);
  std::array<uint32_t, most_scalars> scalars{};
  std::ranges::copy(launch.scalars, scalars.begin());
  vk_.vkCmdPushConstants(commands_, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof scalars,
                         scalars.data());
  vk_.vkCmdDispatch(commands_, launch.groups, 1, 1);
}

void Queue::record(const Upload& copy) {
  std::memcpy(&staging_->mapped()[staged_bytes_], copy.from.data(), copy.from.size());
  const VkBufferCopy region{staged_bytes_, copy.offset, copy.from.size()};
  vk_.vkCmdCopyBuffer(commands_, staging_->handle(), handle_of(copy.to), 1, &region);
  staged_bytes_ += copy.from.size();
}

void Queue::record(const Download& copy) {
  const VkBufferCopy region{copy.offset, staged_bytes_, copy.to.size()};
  vk_.vkCmdCopyBuffer(commands_, handle_of(copy.from), staging_->handle(), 1, &region);
  staged_downloads_.emplace_back(staged_bytes_, copy.to);
  staged_bytes_ += copy.to.size();
}

// Without it, passes would overlap while the byte count assumes that they do not.
void Queue::record_barrier() {
  constexpr VkPipelineStageFlags work =
      VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
  const VkMemoryBarrier barrier{
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vk_.vkCmdPipelineBarrier(commands_, work, work | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0,
                           nullptr, 0, nullptr);
}

void Queue::record_timestamp(uint32_t query) {
  if (context_.timestamp_bits > 0) {
    vk_.vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_.get(),
                            query);
  }
}

void Queue::run_recorded() {
  const VkSubmitInfo submission{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                .commandBufferCount = 1,
                                .pCommandBuffers = &commands_};
  check(vk_.vkQueueSubmit(context_.queue, 1, &submission, fence_.get()), "submit its work");
  check(vk_.vkWaitForFences(context_.device, 1, &fence_.get(), VK_TRUE, UINT64_MAX),
        "finish its work");
}

// Zero, which the sampler does not believe, if the driver does not tell.
Seconds Queue::device_time() const {
  std::array<uint64_t, 2> ticks{};
  if (context_.timestamp_bits == 0 ||
      vk_.vkGetQueryPoolResults(context_.device, timestamps_.get(), 0, 2, sizeof ticks,
                                ticks.data(), sizeof ticks[0],
                                VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
    return 0s;
  }
  const uint64_t mask = UINT64_MAX >> (64 - std::min(context_.timestamp_bits, 64U));
  const double nanoseconds_a_tick = context_.physical.properties.limits.timestampPeriod;
  return Seconds(1e-9 * nanoseconds_a_tick * static_cast<double>((ticks[1] - ticks[0]) & mask));
}

Timing Queue::submit(const std::vector<Command>& commands) {
  make_room_for(commands);
  check(vk_.vkResetFences(context_.device, 1, &fence_.get()), "reset a fence");
  check(vk_.vkResetCommandPool(context_.device, command_pool_.get(), 0), "reset its commands");
  check(vk_.vkResetDescriptorPool(context_.device, descriptor_pool_.get(), 0), "reset descriptors");

  const auto start = HostClock::now();
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                       .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vk_.vkBeginCommandBuffer(commands_, &begin), "record commands");
  vk_.vkCmdResetQueryPool(commands_, timestamps_.get(), 0, 2);
  record_timestamp(0);
  for (const Command& command : commands) {
    std::visit([this](const auto& one) { record(one); }, command);
    if (&command == &commands.back()) {
      record_timestamp(1);
    }
    record_barrier();
  }
  check(vk_.vkEndCommandBuffer(commands_), "record commands");
  run_recorded();
  for (const auto& [offset, destination] : staged_downloads_) {
    std::memcpy(destination.data(), &staging_->mapped()[offset], destination.size());
  }
  const Seconds host = HostClock::now() - start;
  return {host, device_time()};
}

}  // namespace clpeak::gpu::vulkan
