#include "gpu/opencl/source.hpp"

#include "gpu/portable_source.hpp"

namespace clpeak::gpu::opencl {
namespace {

Refusal unless(bool supported, const char* reason) {
  return supported ? Refusal() : Refusal(reason);
}

Refusal refusal(const ArithmeticKernel& kernel, const Dialect& dialect) {
  if (kernel.route == Route::inline_ptx) {
    const uint32_t needed = kernel.type == DataType::fp16       ? 53
                            : kernel.type == DataType::int8_dot ? 61
                                                                : 80;
    return unless(dialect.nvidia_capability >= needed, "needs a newer NVIDIA GPU");
  }
  switch (kernel.type) {
    case DataType::fp16:
      return unless(dialect.fp16, "the device lacks cl_khr_fp16");
    case DataType::fp64:
      return unless(dialect.fp64, "the device lacks cl_khr_fp64");
    case DataType::int64:
      return unless(dialect.int64, "the device lacks 64-bit integers");
    case DataType::bf16_fma:
      return "OpenCL C has no bf16 arithmetic";
    case DataType::int8_dot:
      if (dialect.dot == DotProduct::emulated) {
        return "the driver emulates integer dot products";
      }
      return unless(dialect.dot != DotProduct::none, "the device lacks cl_khr_integer_dot_product");
    default:
      return std::nullopt;
  }
}

}  // namespace

Refusal refuses(const KernelSpec& spec, const Dialect& dialect) {
  if (const auto* matrix = std::get_if<MatrixKernel>(&spec)) {
    return unless(matrix->engine == MatrixEngine::dpas && matrix->team == dialect.xmx_subgroup,
                  "OpenCL C has no such matrix instruction");
  }
  const auto* arithmetic = std::get_if<ArithmeticKernel>(&spec);
  return arithmetic != nullptr ? refusal(*arithmetic, dialect) : std::nullopt;
}

std::string source(const KernelSpec& spec, const Dialect& dialect) {
  return portable_source(spec, {.prelude = "prelude_opencl.cl",
                                .matrix_engine = "matrix_intel.cl",
                                .switches = define("INLINE_PTX", dialect.nvidia_capability != 0) +
                                            define("ARM_DOT", dialect.dot == DotProduct::arm) +
                                            define("SATURATING_DOT", dialect.saturating_dot)});
}

std::string joint_source(std::span<const KernelSpec> specs, const Dialect& dialect) {
  std::string text;
  for (const KernelSpec& spec : specs) {
    // A matrix kernel declares one of the compiler's functions, whose name must stay.
    if (std::holds_alternative<MatrixKernel>(spec) ||
        build_options(spec, dialect) != build_options(specs.front(), dialect)) {
      throw Unsupported("these kernels cannot share a program");
    }
    text += self_contained_c(spec, source(spec, dialect));
  }
  return text;
}

std::string build_options(const KernelSpec& spec, const Dialect& dialect) {
  // Packed dot products are an optional feature of OpenCL C 3.0.
  const auto* arithmetic = std::get_if<ArithmeticKernel>(&spec);
  const bool needs_3 = arithmetic != nullptr && arithmetic->type == DataType::int8_dot &&
                       dialect.dot == DotProduct::khronos && dialect.opencl_c_3;
  return needs_3 ? "-cl-mad-enable -cl-std=CL3.0" : "-cl-mad-enable";
}

}  // namespace clpeak::gpu::opencl
