// The faults in what the test layer does.
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <set>
#include <sstream>
#include <utility>

#include "faults/vulkan_layer.hpp"

namespace clpeak::fault {
namespace {

std::mutex builds_mutex;
std::map<VkShaderModule, bool> module_is_hit;
std::map<VkPipeline, bool> pipeline_is_hit;
std::set<VkPipeline> pipelines_that_ran;

std::map<VkBuffer, VkDeviceMemory> memory_of;
std::map<VkDeviceMemory, unsigned char*> address_of;

VkPipeline bound = VK_NULL_HANDLE;
bool submit_is_slow = false;
unsigned char* byte_to_flip = nullptr;

// A module has no name, so it is sought among the build's shaders.
std::string shader_with(std::string_view code) {
  for (const auto& file : std::filesystem::directory_iterator(CLPEAK_SHADER_FOLDER)) {
    if (file.is_regular_file() && file.file_size() == code.size()) {
      std::ostringstream contents;
      contents << std::ifstream(file.path()).rdbuf();
      if (contents.str() == code) {
        return file.path().filename();
      }
    }
  }
  return "";
}

bool bound_is_hit() {
  const std::lock_guard lock(builds_mutex);
  return pipeline_is_hit[bound];
}

VkResult create_module(VkDevice device, const VkShaderModuleCreateInfo* request,
                       const VkAllocationCallbacks* heap, VkShaderModule* module) {
  const bool is_hit =
      hits(shader_with({reinterpret_cast<const char*>(request->pCode), request->codeSize}));
  if (is_hit) {
    at("build");
  }
  const VkResult result = CLPEAK_BELOW(vkCreateShaderModule)(device, request, heap, module);
  const std::lock_guard lock(builds_mutex);
  module_is_hit[*module] = is_hit;
  return result;
}

VkResult create_pipeline(VkDevice device, VkPipelineCache cache, uint32_t count,
                         const VkComputePipelineCreateInfo* request,
                         const VkAllocationCallbacks* heap, VkPipeline* pipeline) {
  const std::lock_guard lock(builds_mutex);
  const bool is_hit = module_is_hit[request->stage.module];
  const uint32_t group = *static_cast<const uint32_t*>(request->stage.pSpecializationInfo->pData);
  if ((is("false_extension") && is_hit) || (is("groups_of_12") && group > small_group)) {
    return VK_ERROR_UNKNOWN;
  }
  const VkResult result =
      CLPEAK_BELOW(vkCreateComputePipelines)(device, cache, count, request, heap, pipeline);
  pipeline_is_hit[*pipeline] = is_hit;
  return result;
}

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* request,
                  const VkAllocationCallbacks* heap, VkDeviceMemory* memory) {
  const uint64_t bytes = request->allocationSize;
  // The staging buffer of 1 MiB is spared, as every row needs it.
  return (allocation_limit() != 0 && bytes > allocation_limit()) || refuses_memory(bytes / 2)
             ? VK_ERROR_OUT_OF_DEVICE_MEMORY
             : CLPEAK_BELOW(vkAllocateMemory)(device, request, heap, memory);
}

VkResult bind_memory(VkDevice device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset) {
  memory_of[buffer] = memory;
  address_of.erase(memory);
  return CLPEAK_BELOW(vkBindBufferMemory)(device, buffer, memory, offset);
}

VkResult map_memory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize bytes,
                    VkMemoryMapFlags flags, void** address) {
  const VkResult result = CLPEAK_BELOW(vkMapMemory)(device, memory, offset, bytes, flags, address);
  address_of[memory] = static_cast<unsigned char*>(*address);
  return result;
}

void bind_pipeline(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline) {
  bound = pipeline;
  CLPEAK_BELOW(vkCmdBindPipeline)(commands, point, pipeline);
}

void dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
  if (bound_is_hit()) {
    at("launch");
    if (skips_this_launch()) {
      return;
    }
  }
  // A first run may compile.
  submit_is_slow = is("slow") && !pipelines_that_ran.insert(bound).second;
  CLPEAK_BELOW(vkCmdDispatch)(commands, x, y, z);
}

void copy_buffer(VkCommandBuffer commands, VkBuffer from, VkBuffer to, uint32_t count,
                 const VkBufferCopy* region) {
  const auto mapped = address_of.find(memory_of[to]);
  if (is("flipped_byte") && bound_is_hit() && mapped != address_of.end()) {
    byte_to_flip = mapped->second + region->dstOffset + region->size / 2;
  }
  CLPEAK_BELOW(vkCmdCopyBuffer)(commands, from, to, count, region);
}

VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* work, VkFence fence) {
  VkResult result = VK_SUCCESS;
  const auto time = time_of([&] {
    result = CLPEAK_BELOW(vkQueueSubmit)(queue, count, work, fence);
    CLPEAK_BELOW(vkQueueWaitIdle)(queue);
  });
  if (std::exchange(submit_is_slow, false)) {
    take_a_thousand_times(time);
  }
  if (byte_to_flip != nullptr) {
    *std::exchange(byte_to_flip, nullptr) ^= 1;
  }
  static bool is_lost = false;
  is_lost = is_lost || (is("lost_device") && bound_is_hit());
  return is_lost ? VK_ERROR_DEVICE_LOST : result;
}

VkResult read_timestamps(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                         size_t bytes, void* values, VkDeviceSize stride,
                         VkQueryResultFlags flags) {
  const VkResult result =
      CLPEAK_BELOW(vkGetQueryPoolResults)(device, pool, first, count, bytes, values, stride, flags);
  auto* ticks = static_cast<uint64_t*>(values);
  if (is("reversed_timer")) {
    std::swap(ticks[0], ticks[1]);
  } else if (is("zero_timer")) {
    ticks[0] = ticks[1] = 0;
  }
  return result;
}

}  // namespace

PFN_vkVoidFunction false_work(std::string_view name) {
  CLPEAK_REPLACE(vkCreateShaderModule, create_module)
  CLPEAK_REPLACE(vkCreateComputePipelines, create_pipeline)
  CLPEAK_REPLACE(vkAllocateMemory, allocate)
  CLPEAK_REPLACE(vkBindBufferMemory, bind_memory)
  CLPEAK_REPLACE(vkMapMemory, map_memory)
  CLPEAK_REPLACE(vkCmdBindPipeline, bind_pipeline)
  CLPEAK_REPLACE(vkCmdDispatch, dispatch)
  CLPEAK_REPLACE(vkCmdCopyBuffer, copy_buffer)
  CLPEAK_REPLACE(vkQueueSubmit, submit)
  CLPEAK_REPLACE(vkGetQueryPoolResults, read_timestamps)
  return nullptr;
}

}  // namespace clpeak::fault
