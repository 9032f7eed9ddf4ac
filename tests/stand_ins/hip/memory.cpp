// The stand-in runtime's memory. Each copy must lie within what was allocated.
#include <cstdlib>
#include <cstring>
#include <map>

#include "stand_ins/hip/runtime.hpp"

namespace clpeak::stand_in {
namespace {

constexpr size_t device_bytes = 256 << 20;

struct Allocation {
  size_t bytes;
  int device;
};

std::map<const char*, Allocation, std::greater<>> allocations;

struct ImageArray {
  std::vector<char> texels;
  size_t width;
};

// As built_ins.hpp reads it.
struct alignas(32) ImageDescriptor {
  const char* texels;
  size_t width;
};

hipError_t copy_if(bool is_valid, void* to, const void* from, size_t bytes) {
  if (is_valid) {
    std::memcpy(to, from, bytes);
  }
  return is_valid ? hipSuccess : hipErrorInvalidValue;
}

}  // namespace

bool is_on_device(const void* address, size_t bytes, int device) {
  const auto* start = static_cast<const char*>(address);
  const auto found = allocations.lower_bound(start);
  return found != allocations.end() && found->second.device == device &&
         start + bytes <= found->first + found->second.bytes;
}

}  // namespace clpeak::stand_in

using namespace clpeak::stand_in;

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name):
// AMD's names
hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t /*device*/) {
  *bytes = device_bytes;
  return hipSuccess;
}

hipError_t hipMemGetInfo(size_t* available, size_t* total) {
  *available = *total = device_bytes;
  for (const auto& [address, allocation] : allocations) {
    *available -= allocation.device == current_device() ? allocation.bytes : 0;
  }
  return hipSuccess;
}

hipError_t hipMalloc(void** address, size_t bytes) {
  size_t available = 0;
  size_t total = 0;
  if (hipMemGetInfo(&available, &total) != hipSuccess || bytes > available) {
    return hipErrorOutOfMemory;
  }
  *address = std::malloc(bytes);
  allocations[static_cast<char*>(*address)] = {bytes, current_device()};
  return hipSuccess;
}

hipError_t hipFree(void* address) {
  allocations.erase(static_cast<char*>(address));
  std::free(address);
  return hipSuccess;
}

hipError_t hipHostMalloc(void** address, size_t bytes, unsigned flags) {
  *address = std::malloc(bytes);
  return flags == hipHostMallocDefault ? hipSuccess : hipErrorInvalidValue;
}

hipError_t hipHostFree(void* address) {
  std::free(address);
  return hipSuccess;
}

hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to, void* from, size_t bytes, hipStream_t /*stream*/) {
  return copy_if(is_on_device(to, bytes, current_device()), to, from, bytes);
}

hipError_t hipMemcpyDtoHAsync(void* to, hipDeviceptr_t from, size_t bytes, hipStream_t /*stream*/) {
  return copy_if(is_on_device(from, bytes, current_device()), to, from, bytes);
}

hipError_t hipMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                              size_t bytes, hipStream_t /*stream*/) {
  return copy_if(is_on_device(to, bytes, to_device) && is_on_device(from, bytes, from_device), to,
                 from, bytes);
}

hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes,
                              hipStream_t stream) {
  return hipMemcpyPeerAsync(to, current_device(), from, current_device(), bytes, stream);
}

hipError_t hipArrayCreate(hipArray** array, const HIP_ARRAY_DESCRIPTOR* shape) {
  *array = reinterpret_cast<hipArray*>(
      new ImageArray{std::vector<char>(16 * shape->Width * shape->Height), shape->Width});
  return shape->Format == HIP_AD_FORMAT_UNSIGNED_INT32 && shape->NumChannels == 4
             ? hipSuccess
             : hipErrorInvalidValue;
}

hipError_t hipArrayDestroy(hipArray* array) {
  delete reinterpret_cast<ImageArray*>(array);
  return hipSuccess;
}

hipError_t hipMemcpy2DToArray(hipArray* array, size_t x, size_t y, const void* from, size_t pitch,
                              size_t row_bytes, size_t height, hipMemcpyKind kind) {
  auto& image = *reinterpret_cast<ImageArray*>(array);
  const bool is_whole = x + y == 0 && pitch == row_bytes && row_bytes == 16 * image.width &&
                        row_bytes * height == image.texels.size();
  return copy_if(is_whole && kind == hipMemcpyDeviceToDevice &&
                     is_on_device(from, image.texels.size(), current_device()),
                 image.texels.data(), from, image.texels.size());
}

hipError_t hipTexObjectCreate(hipTextureObject_t* texture, const HIP_RESOURCE_DESC* resource,
                              const HIP_TEXTURE_DESC* sampling,
                              const HIP_RESOURCE_VIEW_DESC* /*view*/) {
  if (resource->resType != HIP_RESOURCE_TYPE_ARRAY || resource->flags != 0 ||
      sampling->flags != HIP_TRSF_READ_AS_INTEGER ||
      sampling->addressMode[1] != HIP_TR_ADDRESS_MODE_CLAMP) {
    return hipErrorInvalidValue;
  }
  const auto& image = *reinterpret_cast<ImageArray*>(resource->res.array.hArray);
  *texture =
      reinterpret_cast<hipTextureObject_t>(new ImageDescriptor{image.texels.data(), image.width});
  return hipSuccess;
}

hipError_t hipTexObjectDestroy(hipTextureObject_t texture) {
  delete reinterpret_cast<ImageDescriptor*>(texture);
  return hipSuccess;
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
