// What an open device needs of all that its adapter has read.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "gpu/oneapi/loader.hpp"

namespace clpeak::gpu::oneapi {

struct DeviceDescription {
  ze_driver_handle_t driver = nullptr;
  ze_device_handle_t device = nullptr;
  std::array<uint8_t, ZE_MAX_DEVICE_UUID_SIZE> uuid{};
  uint32_t max_group_size = 1;
  uint64_t ticks_per_second = 0;
  uint32_t timestamp_bits = 0;
  // Ordinals of queue groups. Those that only copy come first in the second.
  uint32_t compute_engine = 0;
  std::vector<uint32_t> copy_engines;
  std::map<uint32_t, ze_device_handle_t> peers;  // by their place among the backend's devices
};

}  // namespace clpeak::gpu::oneapi
