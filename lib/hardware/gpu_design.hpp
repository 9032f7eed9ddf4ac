// What is known of a GPU's design. Each vendor's designs are in a file of its name.
#pragma once

#include <string_view>

#include "hardware/ceiling.hpp"
#include "records/data_type.hpp"
#include "records/device_info.hpp"
#include "specs/matrix.hpp"

namespace clpeak {

// The shapes that are known to win their races, which a profile then need not run.
struct BestShapes {
  std::string_view arithmetic;
  std::string_view memory;
};

// What one compute unit does in a cycle. A member is 0 or empty unless it is known for certain.
struct GpuDesign {
  std::string_view architecture;
  // Multiply-adds. The matrix engine's are dense, and its other types go by their width.
  uint32_t fp32 = 0;
  uint32_t fp64 = 0;
  uint32_t fp16 = 0;
  uint32_t bf16 = 0;
  uint32_t int32 = 0;
  uint32_t matrix_fp16 = 0;
  uint32_t matrix_fp64 = 0;
  uint32_t scratchpad_bytes = 0;   // that its work-groups share
  uint32_t first_level_bytes = 0;  // from the scratchpad or the first-level cache
  BestShapes best_shapes;
  // Processes take turns on the GPU, so prompt launches prove it to be ours alone. Other designs
  // run them side by side.
  bool runs_one_process_at_a_time = false;
};

GpuDesign design_of(const DeviceInfo& device);

Ceiling arithmetic_ceiling(const DeviceInfo& device, DataType type);
Ceiling matrix_ceiling(const DeviceInfo& device, const MatrixKernel& kernel);
Ceiling first_level_ceiling(const DeviceInfo& device);
Ceiling memory_ceiling(const DeviceInfo& device);

}  // namespace clpeak
