// Allocations and images, which live in one context.
#pragma once

#include <memory>

#include "gpu/device.hpp"
#include "gpu/oneapi/loader.hpp"

namespace clpeak::gpu::oneapi {

struct Free {
  void operator()(std::byte* address) const { ze().MemFree(context, address); }

  ze_context_handle_t context;
};

using Allocation = std::unique_ptr<std::byte, Free>;

class LibraryMemory;

// Holds one of the three.
struct OneApiBuffer final : Buffer {
  Allocation memory;
  Owned<ze_image_handle_t> image;
  std::shared_ptr<LibraryMemory> in_library;  // once oneMKL has taken it over
  uint64_t bytes = 0;
};

inline OneApiBuffer& own(Buffer* buffer) {
  return *static_cast<OneApiBuffer*>(buffer);
}

std::unique_ptr<Buffer> allocate_on(ze_context_handle_t context, ze_device_handle_t device,
                                    uint64_t bytes);
std::unique_ptr<Pinned> allocate_on_host(ze_context_handle_t context, uint64_t bytes);
std::unique_ptr<Buffer> create_image(ze_context_handle_t context, ze_device_handle_t device,
                                     uint32_t width, uint32_t height);

}  // namespace clpeak::gpu::oneapi
