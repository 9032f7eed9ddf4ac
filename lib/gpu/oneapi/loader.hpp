// The Level Zero loader's entry points, found at run time.
#pragma once

#include <level_zero/ze_api.h>

#include <memory>
#include <type_traits>

namespace clpeak::gpu::oneapi {

// All are in version 1.0.
// clang-format off
#define CLPEAK_LEVEL_ZERO_FUNCTIONS(X)                                                             \
  X(Init) X(DriverGet) X(DriverGetProperties) X(DriverGetExtensionProperties) X(DeviceGet)         \
  X(DeviceGetProperties) X(DeviceGetComputeProperties) X(DeviceGetModuleProperties)                \
  X(DeviceGetMemoryProperties) X(DeviceGetCacheProperties) X(DeviceGetImageProperties)             \
  X(DeviceGetCommandQueueGroupProperties) X(DeviceCanAccessPeer) X(ContextCreate)                  \
  X(ContextDestroy) X(MemAllocDevice) X(MemAllocHost) X(MemFree) X(ImageCreate) X(ImageDestroy)    \
  X(ModuleCreate) X(ModuleDestroy) X(ModuleBuildLogGetString) X(ModuleBuildLogDestroy)             \
  X(KernelCreate) X(KernelDestroy) X(KernelGetProperties) X(KernelSetGroupSize)                    \
  X(KernelSetArgumentValue) X(CommandQueueCreate) X(CommandQueueDestroy)                           \
  X(CommandQueueExecuteCommandLists) X(CommandListCreate) X(CommandListDestroy)                    \
  X(CommandListClose) X(CommandListReset) X(CommandListAppendBarrier)                              \
  X(CommandListAppendLaunchKernel) X(CommandListAppendMemoryCopy)                                  \
  X(CommandListAppendImageCopyFromMemory) X(FenceCreate) X(FenceDestroy) X(FenceHostSynchronize)   \
  X(FenceReset) X(EventPoolCreate) X(EventPoolDestroy) X(EventCreate) X(EventDestroy)              \
  X(EventHostReset) X(EventQueryKernelTimestamp)
// clang-format on

struct Loader {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a declarator
#define CLPEAK_DECLARE(name) decltype(&::ze##name) name = nullptr;
  CLPEAK_LEVEL_ZERO_FUNCTIONS(CLPEAK_DECLARE)
  CLPEAK_DECLARE(DevicePciGetPropertiesExt)  // null in an old loader
#undef CLPEAK_DECLARE
};

// Loads and initialises at first use. Throws Unsupported if there is no loader or no driver, so
// nothing is called after a failed zeInit, which would crash the loader.
const Loader& ze();

// Throws a Failure that says what was being done, unless the result is success.
void check(ze_result_t result, const char* action);

struct Destroy {
  void operator()(ze_context_handle_t handle) const { ze().ContextDestroy(handle); }
  void operator()(ze_image_handle_t handle) const { ze().ImageDestroy(handle); }
  void operator()(ze_module_handle_t handle) const { ze().ModuleDestroy(handle); }
  void operator()(ze_module_build_log_handle_t handle) const { ze().ModuleBuildLogDestroy(handle); }
  void operator()(ze_kernel_handle_t handle) const { ze().KernelDestroy(handle); }
  void operator()(ze_command_queue_handle_t handle) const { ze().CommandQueueDestroy(handle); }
  void operator()(ze_command_list_handle_t handle) const { ze().CommandListDestroy(handle); }
  void operator()(ze_fence_handle_t handle) const { ze().FenceDestroy(handle); }
  void operator()(ze_event_pool_handle_t handle) const { ze().EventPoolDestroy(handle); }
  void operator()(ze_event_handle_t handle) const { ze().EventDestroy(handle); }
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroy>;

// Calls a function whose last argument takes the new handle.
template <class Handle, class Function, class... Arguments>
Owned<Handle> create(const char* action, Function function, Arguments... arguments) {
  Handle handle = nullptr;
  check(function(arguments..., &handle), action);
  return Owned<Handle>(handle);
}

}  // namespace clpeak::gpu::oneapi
