// A made-up discrete GPU, for tools that must know its kernels before any driver is there.
#pragma once

#include <functional>

#include "gpu/device.hpp"

namespace clpeak::gpu {

class TypicalAdapter final : public Adapter {
 public:
  explicit TypicalAdapter(std::function<Refusal(const KernelSpec&)> refusal)
      : refusal_(std::move(refusal)) {
    info = {.type = DeviceType::discrete_gpu,
            .compute_units = 64,
            .max_work_group_size = 1024,
            .local_memory_is_dedicated = true,
            .local_memory_bytes = 64 * KiB,
            .l2_cache_bytes = 8 * MiB,
            .last_level_cache_bytes = 8 * MiB,
            .memory_bytes = 16 * GiB,
            .max_allocation_bytes = 4 * GiB};
    max_image_side = 16384;
  }

  Refusal refuses(const KernelSpec& spec) const override { return refusal_(spec); }
  std::unique_ptr<Device> open(Monitor& /*monitor*/) const override {
    throw Unsupported("the device is made up");
  }

 private:
  std::function<Refusal(const KernelSpec&)> refusal_;
};

}  // namespace clpeak::gpu
