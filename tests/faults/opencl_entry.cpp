// What the OpenCL loader calls to find the test driver's platforms.
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "faults/opencl_driver.hpp"

namespace clpeak::fault {

cl_icd_dispatch pocl;

namespace {

cl_icd_dispatch& table_of(cl_platform_id platform) {
  return **reinterpret_cast<cl_icd_dispatch**>(platform);
}

// Its other functions are never reached, as it has no device.
cl_platform_id barren_platform() {
  static cl_icd_dispatch table{
      .clGetPlatformInfo =
          [](cl_platform_id, cl_platform_info what, size_t room, void* value, size_t* size) {
            return Reply{room, value, size}.text(what == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd"
                                                                                : "Barren");
          },
      .clGetDeviceIDs =
          [](cl_platform_id, cl_device_type, cl_uint, cl_device_id*, cl_uint*) {
            return is("empty_platform") ? CL_DEVICE_NOT_FOUND : CL_OUT_OF_HOST_MEMORY;
          }};
  static cl_icd_dispatch* object = &table;
  return reinterpret_cast<cl_platform_id>(&object);
}

std::vector<cl_platform_id> take_over_pocl() {
  at("load");
  void* library = dlopen(CLPEAK_POCL, RTLD_NOW | RTLD_LOCAL);
  const auto address_of =
      reinterpret_cast<void* (*)(const char*)>(dlsym(library, "clGetExtensionFunctionAddress"));
  cl_platform_id platform = nullptr;
  reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(address_of("clIcdGetPlatformIDsKHR"))(1, &platform,
                                                                                    nullptr);

  cl_icd_dispatch& table = table_of(platform);
  const auto into_page =
      reinterpret_cast<uintptr_t>(&table) % static_cast<uintptr_t>(getpagesize());
  mprotect(reinterpret_cast<char*>(&table) - into_page, into_page + sizeof table,
           PROT_READ | PROT_WRITE);
  pocl = table;
  falsify_queries(table);
  falsify_work(table);
  if (is("empty_platform") || is("failing_platform")) {
    return {barren_platform(), platform};
  }
  return {platform};
}

cl_int list_platforms(cl_uint room, cl_platform_id* found, cl_uint* count) {
  static const std::vector<cl_platform_id> platforms = take_over_pocl();
  std::copy_n(platforms.begin(), std::min<size_t>(room, platforms.size()), found);
  if (count != nullptr) {
    *count = static_cast<cl_uint>(platforms.size());
  }
  return CL_SUCCESS;
}

cl_int describe_platform(cl_platform_id platform, cl_platform_info what, size_t room, void* value,
                         size_t* size) {
  return table_of(platform).clGetPlatformInfo(platform, what, room, value, size);
}

}  // namespace
}  // namespace clpeak::fault

// NOLINTNEXTLINE(readability-*): the names are OpenCL's
extern "C" [[gnu::visibility("default")]] void* clGetExtensionFunctionAddress(const char* name) {
  const std::string_view wanted = name;
  return wanted == "clIcdGetPlatformIDsKHR" ? reinterpret_cast<void*>(clpeak::fault::list_platforms)
         : wanted == "clGetPlatformInfo" ? reinterpret_cast<void*>(clpeak::fault::describe_platform)
                                         : nullptr;
}
