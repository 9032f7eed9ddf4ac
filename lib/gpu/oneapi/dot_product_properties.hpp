// Intel's Device Module Dot Product Properties extension. Its header comes with Intel's driver, not
// with the loader.
#pragma once

#include <cstdint>

namespace clpeak::gpu::oneapi {

// Chained to ze_device_module_properties_t. A driver that does not know it leaves it alone.
struct DotProductProperties {
  static constexpr uint32_t dp4a = 1U << 0;
  static constexpr uint32_t dpas = 1U << 1;

  uint32_t stype = 0x00030013;
  void* next = nullptr;
  uint32_t flags = 0;
};

}  // namespace clpeak::gpu::oneapi
