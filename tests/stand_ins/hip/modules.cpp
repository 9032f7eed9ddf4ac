// The stand-in runtime's code objects and launches.
#include <elf.h>

#include <cstring>

#include "stand_ins/hip/runtime.hpp"
#include "stand_ins/on_host/twins.hpp"

using namespace clpeak;

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name):
// AMD's names
struct ihipModule_t {
  std::string_view code;
};

hipError_t hipModuleLoadDataEx(hipModule_t* module, const void* image, unsigned /*count*/,
                               hipJitOption* /*options*/, void** /*values*/) {
  Elf64_Ehdr header{};
  std::memcpy(&header, image, sizeof header);
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_machine != EM_AMDGPU) {
    return hipErrorInvalidImage;
  }
  const std::string_view code(static_cast<const char*>(image), header.e_shoff);
  if (code.find("amdgcn-amd-amdhsa--" + stand_in::current_target()) == std::string_view::npos) {
    return hipErrorNoBinaryForGpu;
  }
  *module = new ihipModule_t{code};
  return hipSuccess;
}

hipError_t hipModuleUnload(hipModule_t module) {
  delete module;
  return hipSuccess;
}

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* name) {
  // Each kernel has a descriptor under this symbol.
  if (module->code.find(std::string(name) + ".kd") == std::string_view::npos) {
    return hipErrorNotFound;
  }
  for (const std::string& stem : {stand_in::current_target(), std::string("common")}) {
    if (const on_host::Twin twin = on_host::find_twin(CLPEAK_TWINS "/" + stem + ".so", name)) {
      *function = reinterpret_cast<hipFunction_t>(twin);
      return hipSuccess;
    }
  }
  return hipErrorNotFound;
}

hipError_t hipFuncGetAttribute(int* value, hipFunction_attribute which,
                               hipFunction_t /*function*/) {
  *value = 256;
  return which == HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK ? hipSuccess : hipErrorInvalidValue;
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned groups, unsigned groups_y,
                                 unsigned groups_z, unsigned size, unsigned size_y, unsigned size_z,
                                 unsigned shared_bytes, hipStream_t /*stream*/, void** arguments,
                                 void** extra) {
  const bool is_flat = groups_y * groups_z * size_y * size_z == 1;
  if (!is_flat || groups == 0 || uint64_t{groups} * size > UINT32_MAX || size != 256 ||
      shared_bytes != 0 || extra != nullptr) {
    return hipErrorInvalidConfiguration;
  }
  reinterpret_cast<on_host::Twin>(function)(groups, size, arguments);
  return hipSuccess;
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
