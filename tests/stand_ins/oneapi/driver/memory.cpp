// The stand-in driver's contexts, allocations and images.
#include <dlfcn.h>

#include <cstring>
#include <memory>
#include <mutex>

#include "driver.hpp"

namespace stand_in {
namespace {

struct Block : Child {
  Block(ze_context_handle_t parent, size_t size) : Child(parent), bytes(size) {}

  size_t bytes;
};

std::mutex blocks_mutex;
std::map<uintptr_t, Block> blocks;

ze_result_t allocate(ze_context_handle_t context, size_t bytes, size_t alignment, void** address) {
  if (bytes >= allocation_limit) {
    return ZE_RESULT_ERROR_UNSUPPORTED_SIZE;
  }
  if (posix_memalign(address, std::max(alignment, sizeof(void*)), bytes) != 0) {
    return ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY;
  }
  std::memset(*address, 0xa5, bytes);  // nothing promises zeroes
  const std::lock_guard lock(blocks_mutex);
  blocks.try_emplace(reinterpret_cast<uintptr_t>(*address), context, bytes);
  return ZE_RESULT_SUCCESS;
}

ze_result_t create_image(ze_context_handle_t context, ze_device_handle_t /*device*/,
                         const ze_image_desc_t* wanted, ze_image_handle_t* image) {
  constexpr ze_image_format_t words{ZE_IMAGE_FORMAT_LAYOUT_32_32_32_32, ZE_IMAGE_FORMAT_TYPE_UINT,
                                    ZE_IMAGE_FORMAT_SWIZZLE_R,          ZE_IMAGE_FORMAT_SWIZZLE_G,
                                    ZE_IMAGE_FORMAT_SWIZZLE_B,          ZE_IMAGE_FORMAT_SWIZZLE_A};
  if (wanted->type != ZE_IMAGE_TYPE_2D || std::memcmp(&wanted->format, &words, sizeof words) != 0) {
    return ZE_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT;
  }
  const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT32};
  const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, wanted->width, wanted->height};
  *image = new _ze_image_handle_t(context);
  (*image)->memory =
      clCreateImage(runtime().context, CL_MEM_READ_ONLY, &format, &shape, nullptr, nullptr);
  (*image)->region = {wanted->width, wanted->height, 1};
  require((*image)->memory != nullptr, "the runtime refuses the image");
  return ZE_RESULT_SUCCESS;
}

}  // namespace

bool is_allocated(ze_context_handle_t context, const void* address, size_t bytes) {
  const auto first = reinterpret_cast<uintptr_t>(address);
  const std::lock_guard lock(blocks_mutex);
  auto block = blocks.upper_bound(first);
  if (block == blocks.begin()) {
    return false;
  }
  --block;
  const uintptr_t end = block->first + block->second.bytes;
  require(first >= end || (first + bytes <= end && block->second.context == context),
          "a range leaves its allocation or its context");
  return first < end;
}

void fill(ze_context_dditable_t& table) {
  table.pfnCreate = [](ze_driver_handle_t, const ze_context_desc_t*, ze_context_handle_t* context) {
    require(dlopen("libze_validation_layer.so.1", RTLD_LAZY | RTLD_NOLOAD) != nullptr,
            "the validation layer is not loaded");
    *context = new _ze_context_handle_t;
    return ZE_RESULT_SUCCESS;
  };
  table.pfnDestroy = [](ze_context_handle_t context) {
    require(context->children == 0, "a context is destroyed before its objects");
    return destroy(context);
  };
}

void fill(ze_mem_dditable_t& table) {
  table.pfnAllocDevice = [](ze_context_handle_t context, const ze_device_mem_alloc_desc_t*,
                            size_t bytes, size_t alignment, ze_device_handle_t, void** address) {
    return allocate(context, bytes, alignment, address);
  };
  table.pfnAllocHost = [](ze_context_handle_t context, const ze_host_mem_alloc_desc_t*,
                          size_t bytes, size_t alignment,
                          void** address) { return allocate(context, bytes, alignment, address); };
  table.pfnFree = [](ze_context_handle_t context, void* address) {
    require(is_allocated(context, address, 1), "what is freed is no allocation");
    const std::lock_guard lock(blocks_mutex);
    require(blocks.erase(reinterpret_cast<uintptr_t>(address)) == 1, "a part is freed");
    std::free(address);
    return ZE_RESULT_SUCCESS;
  };
}

void fill(ze_image_dditable_t& table) {
  table.pfnCreate = create_image;
  table.pfnDestroy = destroy;
}

}  // namespace stand_in
