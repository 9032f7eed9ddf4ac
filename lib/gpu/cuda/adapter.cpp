#include "gpu/backends.hpp"
#include "gpu/cuda/device.hpp"
#include "gpu/cuda/libraries.hpp"
#include "gpu/cuda_hip/listing.hpp"
#include "ptx/matrix_forms.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace clpeak::gpu {
namespace cuda {
namespace {

using namespace cuda_hip;

constexpr AttributeNumbers cuda_attributes{
    integrated,         pci_domain, pci_bus,           pci_device,
    multiprocessors,    clock_khz,  max_block_threads, warp_size,
    block_shared_bytes, l2_bytes,   max_texture_width, max_texture_height};

class CudaAdapter final : public Adapter {
 public:
  CudaAdapter(int ordinal, int count)
      : handle_(describe(driver(), cuda_attributes, ordinal, count, *this)) {
    int version = 0;
    driver().check(driver().version(&version), "tell its version");
    target_ = {.capability = 10 * attribute(capability_major) + attribute(capability_minor),
               .driver_version = static_cast<uint32_t>(version)};
    info.vendor = "NVIDIA";
    info.driver =
        formatted("{}.{}", target_.driver_version / 1000, target_.driver_version % 1000 / 10);
    info.architecture =
        nvidia_architecture(attribute(capability_major), attribute(capability_minor));
    // Two transfers a cycle. Integrated parts do not report their memory's real clock.
    if (info.type == DeviceType::discrete_gpu) {
      info.memory_pin_bytes_per_second =
          2e3 * attribute(memory_clock_khz) * attribute(memory_bus_bits) / 8;
    }
    read_matrices();
    compiles_in_turn = driver().load_library == nullptr;
    has_copy_engines = true;
    loads_gemm_kernels_ahead = true;
    why_no_peer = "there is no second CUDA device";
    gemm_library = "cublaslt";
  }

  Refusal refuses_gemm(DataType type) const override {
    uint32_t needed = 0;
    if (type == DataType::tf32 || type == DataType::bf16) {
      needed = 80;
    } else if (type == DataType::fp8_e4m3 || type == DataType::fp8_e5m2) {
      needed = 89;
    } else if (type == DataType::mxfp4 || type == DataType::nvfp4) {
      needed = 100;
    }
    if (target_.capability < needed) {
      return formatted("needs compute capability {}.{}", needed / 10, needed % 10);
    }
    return std::nullopt;
  }

  void load_gemm_library() const override { cublaslt(); }

  Refusal refuses(const KernelSpec& spec) const override { return ptx::refuses(spec, target_); }

  std::unique_ptr<Device> open(Monitor& monitor) const override {
    monitor.log(LogLevel::info,
                formatted("subgroup width {}, which cannot be chosen", info.subgroup_size));
    for (const MatrixKernel& form : matrices.forms) {
      if (!refuses(form)) {
        monitor.log(LogLevel::info, "matrix instruction: " + name_of(form));
      }
    }
    return open_device(handle_, target_);
  }

 private:
  uint32_t attribute(int which) const { return driver().attribute(handle_, which); }

  void read_matrices() {
    matrices.forms = ptx::matrix_forms(target_);
    matrices.why_missing = "the tensor cores have no such type";
    if (ptx::has_tcgen05(target_)) {
      matrices.untried_engine = MatrixEngine::tcgen05;
      matrices.warning = {WarningTag::not_the_fastest,
                          "this chip's tcgen05 goes higher than mma.sync"};
    }
  }

  DeviceHandle handle_;
  ptx::Capability target_;
};

}  // namespace
}  // namespace cuda

Adapters enumerate_cuda(Monitor& /*monitor*/) {
  const int count = cuda_hip::count_devices(cuda::driver(), "NVIDIA's driver finds no device");
  Adapters adapters;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    adapters.push_back(std::make_unique<cuda::CudaAdapter>(ordinal, count));
  }
  return adapters;
}

}  // namespace clpeak::gpu
