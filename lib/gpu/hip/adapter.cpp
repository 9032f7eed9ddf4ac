#include <mutex>

#include "core/text.hpp"
#include "gpu/backends.hpp"
#include "gpu/embedded.hpp"
#include "gpu/hip/compiler.hpp"
#include "gpu/hip/gemm.hpp"
#include "gpu/hip/matrices.hpp"
#include "gpu/hip/runtime.hpp"

namespace clpeak::gpu {
namespace hip {
namespace {

using driver_api::DeviceHandle;
using driver_api::OwnedModule;

class HipDevice final : public driver_api::StreamDevice {
 public:
  HipDevice(DeviceHandle handle, Target target)
      : StreamDevice(runtime(), handle), target_(std::move(target)) {}

  std::unique_ptr<Gemm> prepare_gemm(const GemmSpec& spec) override {
    if (!needs_hipblaslt(spec.type)) {
      return prepare_with_rocblas(spec, stream());
    }
    if (!blaslt_) {
      blaslt_.emplace(hipblaslt(target_), context(), stream());
    }
    return blaslt_->prepare(spec);
  }

  std::unique_ptr<Kernel> build(const KernelSpec& spec) override {
    context().enter();
    try {
      if (auto module = compiled_ahead(needs_wide_waves(spec))) {
        return kernel_in(std::move(module), spec);
      }
    } catch (const Failure& failure) {
      // A runtime may be too old for the build's code object, and still compile one of its own.
      try {
        return kernel_in(load(compile(spec, target_)), spec);
      } catch (const Unsupported&) {
        throw Failure(failure.cause(), failure.what());
      }
    }
    return kernel_in(load(compile(spec, target_)), spec);
  }

 private:
  // The runtime may go on reading the code while the module lives.
  struct ModuleWithCode {
    std::string code;
    OwnedModule module{runtime()};
  };

  static std::shared_ptr<OwnedModule> load(std::string code) {
    const auto loaded = std::make_shared<ModuleWithCode>();
    loaded->code = std::move(code);
    runtime().check(
        runtime().load_module(loaded->module.put(), loaded->code.data(), 0, nullptr, nullptr),
        "load the kernels");
    return {loaded, &loaded->module};
  }

  // Null if the build has none.
  std::shared_ptr<OwnedModule> compiled_ahead(bool wide_waves) {
    const std::lock_guard lock(modules_mutex_);
    std::shared_ptr<OwnedModule>& module = modules_.at(wide_waves ? 1 : 0);
    const std::string_view code = compiled_file(code_object_stem(target_, wide_waves) + ".hsaco");
    if (!module && !code.empty()) {
      module = load(std::string(code));
    }
    return module;
  }

  Target target_;
  std::mutex modules_mutex_;
  std::array<std::shared_ptr<OwnedModule>, 2> modules_;
  std::optional<driver_api::BlasLt> blaslt_;
};

// The runtime tells only of L2. RDNA's cache beyond it differs from card to card, so it is unknown.
uint64_t last_level_cache_bytes(const Target& target, uint64_t l2_bytes) {
  if (target.family == Family::cdna3 || target.family == Family::cdna4) {
    return 256 * MiB;
  }
  return target.is_cdna() ? l2_bytes : 0;
}

class HipAdapter final : public Adapter {
 public:
  HipAdapter(int ordinal, int count)
      : handle_(describe(runtime(), attributes, ordinal, count, *this)),
        target_(full_target_name(ordinal)) {
    int version = 0;
    runtime().check(runtime().version(&version), "tell its version");
    info.vendor = "AMD";
    info.driver =
        concat(version / 10'000'000, '.', version / 100'000 % 100, '.', version % 100'000);
    info.architecture = target_.name;
    info.last_level_cache_bytes = last_level_cache_bytes(target_, info.l2_cache_bytes);
    max_image_side = runtime().attribute(handle_, image_support) != 0 ? max_image_side : 0;
    describe_kernels(target_, *this);
    has_met_hardware = false;
    why_no_peer = "there is no second HIP device";
  }

  Refusal refuses(const KernelSpec& spec) const override { return hip::refuses(spec, target_); }
  Refusal refuses_gemm(DataType type) const override { return hip::refuses_gemm(type, target_); }

  const char* gemm_library_for(DataType type) const override {
    return needs_hipblaslt(type) ? "hipblaslt" : "rocblas";
  }

  std::unique_ptr<Device> open(Monitor& monitor) const override {
    for (const MatrixKernel& form : matrices.forms) {
      monitor.log(LogLevel::info, "matrix instruction: " + matrix_instruction(form, target_));
    }
    return std::make_unique<HipDevice>(handle_, target_);
  }

 private:
  DeviceHandle handle_;
  Target target_;
};

}  // namespace
}  // namespace hip

Adapters enumerate_hip(Monitor& /*monitor*/) {
  const int count = driver_api::count_devices(hip::runtime(),
                                              "ROCm finds no device, or this user may not open it");
  Adapters adapters;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    adapters.push_back(std::make_unique<hip::HipAdapter>(ordinal, count));
  }
  return adapters;
}

}  // namespace clpeak::gpu
