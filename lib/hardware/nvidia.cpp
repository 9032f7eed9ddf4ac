#include "hardware/nvidia.hpp"

#include <algorithm>
#include <array>

namespace clpeak {
namespace {

constexpr auto nvidia_designs = std::to_array<GpuDesign>({
    {"sm_50", 128, 4, 0, 0, 0, 0, 0, 64 << 10},
    {"sm_52", 128, 4, 0, 0, 0, 0, 0, 96 << 10},
    {"sm_53", 128, 4, 256, 0, 0, 0, 0, 64 << 10},
    {"sm_60", 64, 32, 128, 0, 0, 0, 0, 64 << 10},
    {"sm_61", 128, 4, 0, 0, 0, 0, 0, 96 << 10},
    {"sm_62", 128, 4, 256, 0, 0, 0, 0, 64 << 10},
    {"sm_70", 64, 32, 128, 0, 64, 0, 0, 96 << 10},
    {"sm_75", 64, 2, 128, 0, 64, 512, 0, 64 << 10},
    {"sm_80", 64, 32, 256, 128, 64, 1024, 64, 164 << 10},
    {"sm_86", 128, 2, 128, 0, 64, 512, 0, 100 << 10},
    {"sm_89", 128, 2, 128, 0, 64, 512, 0, 100 << 10},
    {"sm_90", 128, 64, 256, 256, 64, 2048, 128, 228 << 10},
    {"sm_100", 128, 64, 0, 0, 0, 0, 0, 228 << 10},
    {"sm_120", 128, 2, 0, 0, 0, 0, 0, 100 << 10},
});

}  // namespace

bool is_nvidias(const DeviceInfo& device) {
  return device.vendor.starts_with("NVIDIA") || device.architecture.starts_with("sm_");
}

GpuDesign nvidia_design(std::string_view architecture) {
  GpuDesign design;
  if (const auto* listed =
          std::ranges::find(nvidia_designs, architecture, &GpuDesign::architecture);
      listed != nvidia_designs.end()) {
    design = *listed;
    design.first_level_bytes = 128;  // 32 banks of 4 bytes
    design.best_shapes = {.arithmetic = "independent", .memory = "strided"};
  }
  design.runs_one_process_at_a_time = true;
  return design;
}

}  // namespace clpeak
