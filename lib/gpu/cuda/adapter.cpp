#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/backends.hpp"
#include "gpu/cuda/device.hpp"
#include "gpu/cuda/gemm.hpp"
#include "ptx/matrix_forms.hpp"

namespace clpeak::gpu {
namespace cuda {
namespace {

class CudaAdapter final : public Adapter {
 public:
  CudaAdapter(int ordinal, int count) {
    check(driver().device_at(&handle_, ordinal), "find a device");
    int version = 0;
    check(driver().version(&version), "tell its version");
    target_ = {.capability = 10 * attribute(capability_major) + attribute(capability_minor),
               .driver_version = static_cast<uint32_t>(version)};
    read_identity();
    read_limits();
    read_matrices();
    find_peers(ordinal, count);
    gemm_library = "cublaslt";
  }

  Refusal refuses_gemm(DataType type) const override {
    return BlasLt::refuses(type, target_.capability);
  }

  Refusal refuses(const KernelSpec& spec) const override { return ptx::refuses(spec, target_); }

  std::unique_ptr<Device> open(Monitor& monitor) const override {
    monitor.log(LogLevel::info,
                concat("subgroup width ", info.subgroup_size, ", which cannot be chosen"));
    for (const MatrixKernel& form : matrices.forms) {
      if (!refuses(form)) {
        monitor.log(LogLevel::info, "matrix instruction: " + name_of(form));
      }
    }
    return open_device(handle_, target_);
  }

 private:
  // 0 for one that this driver does not know.
  uint32_t attribute(int which) const {
    int value = 0;
    return driver().device_attribute(&value, which, handle_) == 0 ? static_cast<uint32_t>(value)
                                                                  : 0;
  }

  void read_identity() {
    std::array<char, 256> name{};
    check(driver().device_name(name.data(), name.size() - 1, handle_), "name a device");
    std::array<uint8_t, 16> uuid{};
    driver().device_uuid(uuid.data(), handle_);
    info.type = attribute(integrated) != 0 ? DeviceType::integrated_gpu : DeviceType::discrete_gpu;
    info.name = name.data();
    info.vendor = "NVIDIA";
    info.platform = "CUDA";
    compiles_in_turn = true;
    info.driver = concat(target_.driver_version / 1000, '.', target_.driver_version % 1000 / 10);
    info.architecture =
        nvidia_architecture(attribute(capability_major), attribute(capability_minor));
    info.uuid = format_uuid(uuid);
    info.pci_address =
        format_pci_address(attribute(pci_domain), attribute(pci_bus), attribute(pci_device), 0);
  }

  void read_matrices() {
    matrices.forms = ptx::matrix_forms(target_);
    matrices.why_missing = "the tensor cores have no such type";
    if (target_.capability >= 100 && target_.capability < 120) {
      matrices.warning = "mma.sync is not this chip's fastest instruction: tcgen05 goes higher";
    }
  }

  void find_peers(int ordinal, int count) {
    why_no_peer = "there is no second CUDA device";
    for (int other = 0; other < count; ++other) {
      DeviceHandle peer = 0;
      int direct = 0;
      if (other != ordinal && driver().device_at(&peer, other) == 0) {
        driver().can_access_peer(&direct, handle_, peer);
        peers.push_back({static_cast<uint32_t>(other), direct != 0});
      }
    }
  }

  void read_limits() {
    size_t memory = 0;
    check(driver().device_memory(&memory, handle_), "query a device's memory");
    info.compute_units = attribute(multiprocessors);
    info.max_clock_mhz = attribute(clock_khz) / 1000;
    info.max_work_group_size = attribute(max_block_threads);
    info.subgroup_size = attribute(warp_size);
    info.local_memory_is_dedicated = true;
    info.local_memory_bytes = attribute(block_shared_bytes);
    info.l2_cache_bytes = attribute(l2_bytes);
    info.last_level_cache_bytes = info.l2_cache_bytes;
    max_image_side = std::min(attribute(max_texture_width), attribute(max_texture_height));
    info.memory_bytes = memory;
    info.max_allocation_bytes = memory;
    // Two transfers a cycle. Integrated parts do not report their memory's real clock.
    if (info.type == DeviceType::discrete_gpu) {
      info.memory_pin_bytes_per_second =
          2e3 * attribute(memory_clock_khz) * attribute(memory_bus_bits) / 8;
    }
  }

  DeviceHandle handle_ = 0;
  ptx::Target target_;
};

}  // namespace
}  // namespace cuda

Adapters enumerate_cuda(Monitor& /*monitor*/) {
  const cuda::Status started = cuda::driver().init(0);
  if (started == cuda::no_device) {
    throw Unsupported("NVIDIA's driver finds no device");
  }
  cuda::check(started, "start");
  int count = 0;
  cuda::check(cuda::driver().device_count(&count), "count its devices");
  Adapters adapters;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    adapters.push_back(std::make_unique<cuda::CudaAdapter>(ordinal, count));
  }
  return adapters;
}

}  // namespace clpeak::gpu
