#include "gpu/oneapi/memory.hpp"

namespace clpeak::gpu::oneapi {
namespace {

constexpr size_t allocation_alignment = 256;  // more than the widest vector and a cache line

struct OneApiPinned final : Pinned {
  Allocation memory;
};

}  // namespace

std::unique_ptr<Buffer> allocate_on(ze_context_handle_t context, ze_device_handle_t device,
                                    uint64_t bytes) {
  const ze_device_mem_alloc_desc_t wanted{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
  auto buffer = std::make_unique<OneApiBuffer>();
  void* address = nullptr;
  check(ze().MemAllocDevice(context, &wanted, bytes, allocation_alignment, device, &address),
        "allocate memory");
  buffer->memory = Allocation(static_cast<std::byte*>(address), {context});
  buffer->bytes = bytes;
  return buffer;
}

std::unique_ptr<Pinned> allocate_on_host(ze_context_handle_t context, uint64_t bytes) {
  const ze_host_mem_alloc_desc_t wanted{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
  auto pinned = std::make_unique<OneApiPinned>();
  void* address = nullptr;
  check(ze().MemAllocHost(context, &wanted, bytes, allocation_alignment, &address),
        "allocate host memory");
  pinned->memory = Allocation(static_cast<std::byte*>(address), {context});
  pinned->bytes = {pinned->memory.get(), bytes};
  return pinned;
}

std::unique_ptr<Buffer> create_image(ze_context_handle_t context, ze_device_handle_t device,
                                     uint32_t width, uint32_t height) {
  const ze_image_desc_t shape{
      .stype = ZE_STRUCTURE_TYPE_IMAGE_DESC,
      .type = ZE_IMAGE_TYPE_2D,
      .format = {ZE_IMAGE_FORMAT_LAYOUT_32_32_32_32, ZE_IMAGE_FORMAT_TYPE_UINT,
                 ZE_IMAGE_FORMAT_SWIZZLE_R, ZE_IMAGE_FORMAT_SWIZZLE_G, ZE_IMAGE_FORMAT_SWIZZLE_B,
                 ZE_IMAGE_FORMAT_SWIZZLE_A},
      .width = width,
      .height = height,
      .depth = 1};
  auto buffer = std::make_unique<OneApiBuffer>();
  buffer->image =
      create<ze_image_handle_t>("create an image", ze().ImageCreate, context, device, &shape);
  return buffer;
}

}  // namespace clpeak::gpu::oneapi
