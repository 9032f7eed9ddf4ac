#include "gpu/cuda/device.hpp"

#include <mutex>

#include "gpu/cuda/libraries.hpp"

namespace clpeak::gpu::cuda {
namespace {

using namespace cuda_hip;

class CudaDevice final : public StreamDevice {
 public:
  CudaDevice(DeviceHandle handle, ptx::Capability target)
      : StreamDevice(driver(), handle), target_(target) {}

  std::unique_ptr<Gemm> prepare_gemm(const GemmSpec& spec) override { return blas().prepare(spec); }

  // cuBLASLt takes up to a tenth of a second to load the module that has a type's kernels.
  void load_gemm_kernels(const GemmSpec& spec) override {
    context().enter();
    prepare_gemm(spec);
  }

  std::unique_ptr<Kernel> build(const KernelSpec& spec) override {
    context().enter();
    const std::string source = ptx::source(spec, target_);
    std::unique_ptr<Kernel> kernel = build_as_a_library(source, name_of(spec));
    return kernel ? std::move(kernel) : kernel_in(compile(source.c_str()), spec);
  }

 private:
  const BlasLt& blas() {
    const std::lock_guard lock(blas_mutex_);
    return blas_ ? *blas_ : blas_.emplace(cublaslt(), context(), stream());
  }

  // Modules are compiled one at a time in a process. A library is compiled when one of its kernels
  // is asked for an attribute, and threads can do that side by side. Null on an older driver, and
  // after any failure, for which a module gives the compiler's log.
  std::unique_ptr<Kernel> build_as_a_library(const std::string& source, const std::string& name) {
    const Driver& cuda = driver();
    auto library = std::make_shared<Owned<Library, &Driver::unload_library>>(cuda);
    LibraryKernel kernel = nullptr;
    int threads = 0;
    Function function = nullptr;
    const bool is_built =
        cuda.load_library != nullptr &&
        cuda.load_library(library->put(), source.c_str(), nullptr, nullptr, 0, nullptr, nullptr,
                          0) == 0 &&
        cuda.library_kernel(&kernel, library->get(), name.c_str()) == 0 &&
        cuda.kernel_attribute(&threads, function_max_threads, kernel, context().device()) == 0 &&
        cuda.kernel_function(&function, kernel) == 0;
    return is_built ? kernel_of(function, std::move(library)) : nullptr;
  }

  static std::shared_ptr<OwnedModule> compile(const char* source) {
    std::string log(16 * KiB, '\0');
    std::array options{jit_error_log, jit_error_log_bytes};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes sizes this way
    std::array<void*, 2> values{log.data(), reinterpret_cast<void*>(log.size() - 1)};
    auto module = std::make_shared<OwnedModule>(driver());
    try {
      driver().check(driver().load_module(module->put(), source, options.size(), options.data(),
                                          values.data()),
                     "compile the kernel");
    } catch (const Failure& failure) {
      const Cause cause = failure.cause() == Cause::driver ? Cause::build : failure.cause();
      throw Failure(cause, failure.what(), log.substr(0, log.find('\0')));
    }
    return module;
  }

  Function lead_in_kernel() override {
    if (lead_in_ == nullptr) {
      lead_in_module_ = compile(ptx::lead_in_source);
      driver().check(driver().module_function(&lead_in_, lead_in_module_->get(), "lead_in"),
                     "find the kernel");
    }
    return lead_in_;
  }

  ptx::Capability target_;
  std::shared_ptr<OwnedModule> lead_in_module_;
  Function lead_in_ = nullptr;
  std::mutex blas_mutex_;
  std::optional<BlasLt> blas_;
};

}  // namespace

std::unique_ptr<Device> open_device(cuda_hip::DeviceHandle handle, ptx::Capability target) {
  return std::make_unique<CudaDevice>(handle, target);
}

}  // namespace clpeak::gpu::cuda
