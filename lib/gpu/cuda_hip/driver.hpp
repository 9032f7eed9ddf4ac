// The part of the CUDA Driver API that is used, declared here so that no toolkit is needed to
// build. tests/unit/cuda_declarations_test.cpp holds it against NVIDIA's header. HIP copies this
// API, so its backend fills the same table, and shares this folder.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace clpeak::gpu::cuda_hip {

using Status = int;
using DeviceHandle = int;
using Address = unsigned long long;
using Context = struct ContextObject*;
using Module = struct ModuleObject*;
using Function = struct FunctionObject*;
using Library = struct LibraryObject*;
using LibraryKernel = struct LibraryKernelObject*;
using Stream = struct StreamObject*;
using Event = struct EventObject*;
using Array = struct ArrayObject*;
using Texture = unsigned long long;

struct ArrayDescriptor {
  size_t width;
  size_t height;
  int format;
  unsigned channels;
};

struct CopyEnd {
  size_t x_bytes;
  size_t y;
  int memory_type;
  const void* host;
  Address device;
  Array array;
  size_t pitch;
};

struct Copy2d {
  CopyEnd from;
  CopyEnd to;
  size_t width_bytes;
  size_t height;
};

struct ResourceDescriptor {
  int type;
  Array array;
  std::array<int, 30> other_kinds;
  unsigned flags;
};

struct TextureDescriptor {
  std::array<int, 3> address_modes;
  int filter_mode;
  unsigned flags;
  std::array<int, 21> unused;
};

// X(our name, value, the header's name)
#define CLPEAK_CUDA_CONSTANTS(X)                                            \
  X(out_of_memory, 2, CUDA_ERROR_OUT_OF_MEMORY)                             \
  X(no_device, 100, CUDA_ERROR_NO_DEVICE)                                   \
  X(invalid_device, 101, CUDA_ERROR_INVALID_DEVICE)                         \
  X(ecc_uncorrectable, 214, CUDA_ERROR_ECC_UNCORRECTABLE)                   \
  X(illegal_address, 700, CUDA_ERROR_ILLEGAL_ADDRESS)                       \
  X(launch_timeout, 702, CUDA_ERROR_LAUNCH_TIMEOUT)                         \
  X(hardware_stack_error, 714, CUDA_ERROR_HARDWARE_STACK_ERROR)             \
  X(launch_failed, 719, CUDA_ERROR_LAUNCH_FAILED)                           \
  X(max_block_threads, 1, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK)        \
  X(block_shared_bytes, 8, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK) \
  X(warp_size, 10, CU_DEVICE_ATTRIBUTE_WARP_SIZE)                           \
  X(clock_khz, 13, CU_DEVICE_ATTRIBUTE_CLOCK_RATE)                          \
  X(multiprocessors, 16, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)          \
  X(integrated, 18, CU_DEVICE_ATTRIBUTE_INTEGRATED)                         \
  X(pci_bus, 33, CU_DEVICE_ATTRIBUTE_PCI_BUS_ID)                            \
  X(pci_device, 34, CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID)                      \
  X(memory_clock_khz, 36, CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE)            \
  X(memory_bus_bits, 37, CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH)       \
  X(l2_bytes, 38, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE)                        \
  X(pci_domain, 50, CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID)                      \
  X(capability_major, 75, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)     \
  X(capability_minor, 76, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)     \
  X(function_max_threads, 0, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)       \
  X(jit_error_log, 5, CU_JIT_ERROR_LOG_BUFFER)                              \
  X(jit_error_log_bytes, 6, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)             \
  X(max_texture_width, 22, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH)     \
  X(max_texture_height, 23, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT)   \
  X(format_uint32, 3, CU_AD_FORMAT_UNSIGNED_INT32)                          \
  X(memory_on_device, 2, CU_MEMORYTYPE_DEVICE)                              \
  X(memory_in_array, 3, CU_MEMORYTYPE_ARRAY)                                \
  X(resource_is_array, 0, CU_RESOURCE_TYPE_ARRAY)                           \
  X(address_clamped, 1, CU_TR_ADDRESS_MODE_CLAMP)                           \
  X(read_as_integer, 1, CU_TRSF_READ_AS_INTEGER)                            \
  X(stream_non_blocking, 1, CU_STREAM_NON_BLOCKING)

// X(our name, exported symbol, parameters)
#define CLPEAK_CUDA_FUNCTIONS(X)                                                             \
  X(init, cuInit, (unsigned))                                                                \
  X(version, cuDriverGetVersion, (int*))                                                     \
  X(error_name, cuGetErrorName, (Status, const char**))                                      \
  X(device_count, cuDeviceGetCount, (int*))                                                  \
  X(device_at, cuDeviceGet, (DeviceHandle*, int))                                            \
  X(device_name, cuDeviceGetName, (char*, int, DeviceHandle))                                \
  X(device_uuid, cuDeviceGetUuid, (void*, DeviceHandle))                                     \
  X(device_attribute, cuDeviceGetAttribute, (int*, int, DeviceHandle))                       \
  X(device_memory, cuDeviceTotalMem_v2, (size_t*, DeviceHandle))                             \
  X(retain_context, cuDevicePrimaryCtxRetain, (Context*, DeviceHandle))                      \
  X(release_context, cuDevicePrimaryCtxRelease_v2, (DeviceHandle))                           \
  X(set_context, cuCtxSetCurrent, (Context))                                                 \
  X(memory_info, cuMemGetInfo_v2, (size_t*, size_t*))                                        \
  X(allocate, cuMemAlloc_v2, (Address*, size_t))                                             \
  X(release, cuMemFree_v2, (Address))                                                        \
  X(upload, cuMemcpyHtoDAsync_v2, (Address, const void*, size_t, Stream))                    \
  X(download, cuMemcpyDtoHAsync_v2, (void*, Address, size_t, Stream))                        \
  X(copy, cuMemcpyDtoDAsync_v2, (Address, Address, size_t, Stream))                          \
  X(copy_to_peer, cuMemcpyPeerAsync, (Address, Context, Address, Context, size_t, Stream))   \
  X(copy_2d, cuMemcpy2DAsync_v2, (const Copy2d*, Stream))                                    \
  X(can_access_peer, cuDeviceCanAccessPeer, (int*, DeviceHandle, DeviceHandle))              \
  X(enable_peer, cuCtxEnablePeerAccess, (Context, unsigned))                                 \
  X(allocate_pinned, cuMemAllocHost_v2, (void**, size_t))                                    \
  X(release_pinned, cuMemFreeHost, (void*))                                                  \
  X(create_array, cuArrayCreate_v2, (Array*, const ArrayDescriptor*))                        \
  X(destroy_array, cuArrayDestroy, (Array))                                                  \
  X(create_texture, cuTexObjectCreate,                                                       \
    (Texture*, const ResourceDescriptor*, const TextureDescriptor*, const void*))            \
  X(destroy_texture, cuTexObjectDestroy, (Texture))                                          \
  X(load_module, cuModuleLoadDataEx, (Module*, const void*, unsigned, int*, void**))         \
  X(unload_module, cuModuleUnload, (Module))                                                 \
  X(module_function, cuModuleGetFunction, (Function*, Module, const char*))                  \
  X(function_attribute, cuFuncGetAttribute, (int*, int, Function))                           \
  X(launch, cuLaunchKernel,                                                                  \
    (Function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, Stream, \
     void**, void**))                                                                        \
  X(create_stream, cuStreamCreate, (Stream*, unsigned))                                      \
  X(destroy_stream, cuStreamDestroy_v2, (Stream))                                            \
  X(wait_for_stream, cuStreamSynchronize, (Stream))                                          \
  X(create_event, cuEventCreate, (Event*, unsigned))                                         \
  X(destroy_event, cuEventDestroy_v2, (Event))                                               \
  X(record_event, cuEventRecord, (Event, Stream))                                            \
  X(milliseconds_between, cuEventElapsedTime, (float*, Event, Event))

// From CUDA 12 on. A driver has all of them or none, and HIP has none.
#define CLPEAK_CUDA_LIBRARY_FUNCTIONS(X)                                              \
  X(load_library, cuLibraryLoadData,                                                  \
    (Library*, const void*, int*, void**, unsigned, int*, void**, unsigned))          \
  X(unload_library, cuLibraryUnload, (Library))                                       \
  X(library_kernel, cuLibraryGetKernel, (LibraryKernel*, Library, const char*))       \
  X(kernel_attribute, cuKernelGetAttribute, (int*, int, LibraryKernel, DeviceHandle)) \
  X(kernel_function, cuKernelGetFunction, (Function*, LibraryKernel))

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarators.
#define CLPEAK_DECLARE(name, value, original) inline constexpr int name = value;
CLPEAK_CUDA_CONSTANTS(CLPEAK_DECLARE)
#undef CLPEAK_DECLARE

struct Driver {
  // Throws a Failure that says what was being done, unless the status is success.
  void check(Status status, const char* action) const;
  // 0 for one that this driver does not know.
  uint32_t attribute(DeviceHandle device, int which) const;

  const char* api = "";
#define CLPEAK_DECLARE(name, symbol, parameters) Status(*name) parameters = nullptr;
  CLPEAK_CUDA_FUNCTIONS(CLPEAK_DECLARE)
  CLPEAK_CUDA_LIBRARY_FUNCTIONS(CLPEAK_DECLARE)
#undef CLPEAK_DECLARE
};
// NOLINTEND(bugprone-macro-parentheses)

// Owns a driver object.
template <class Handle, Status (*Driver::*Destroy)(Handle)>
class Owned {
 public:
  explicit Owned(const Driver& driver) : functions_(driver) {}
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() {
    if (handle_ != Handle{}) {
      (functions_.*Destroy)(handle_);
    }
  }
  Handle get() const { return handle_; }
  Handle* put() { return &handle_; }

 private:
  const Driver& functions_;
  Handle handle_{};
};

}  // namespace clpeak::gpu::cuda_hip
