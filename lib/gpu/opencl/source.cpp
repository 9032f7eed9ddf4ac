#include "gpu/opencl/source.hpp"

#include "core/text.hpp"
#include "gpu/embedded.hpp"
#include "gpu/kernel_constants.hpp"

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

Refusal refusal(const MatrixKernel& /*kernel*/, const Dialect& /*dialect*/) {
  return "OpenCL C has no matrix instructions";
}

template <class Kernel>
Refusal refusal(const Kernel& /*kernel*/, const Dialect& /*dialect*/) {
  return std::nullopt;
}

template <class Value>
std::string define(std::string_view name, const Value& value) {
  return concat("#define ", name, ' ', value, '\n');
}

std::string file(const char* name) {
  return concat("#line 1 \"", name, "\"\n", embedded_file(name));
}

std::string prelude(uint32_t lanes) {
  return concat(define("LANES", lanes), file("prelude_opencl.cl"), file("words.cl"));
}

std::string body(const ArithmeticKernel& kernel) {
  return concat(define(concat("TYPE_", name_of(kernel.type)), 1),
                define("ROUTE_PTX", kernel.route == Route::inline_ptx), prelude(kernel.lanes),
                file("arithmetic_types.cl"), file("arithmetic.cl"));
}
std::string body(const MatrixKernel& /*kernel*/) {
  return "#error no matrix instructions\n";
}
std::string body(const CachedReadKernel& kernel) {
  return prelude(kernel.lanes) + file("cached_read.cl");
}
std::string body(const ChaseKernel& /*kernel*/) {
  return prelude(1) + file("chase.cl");
}
std::string body(const StreamKernel& kernel) {
  return prelude(kernel.lanes) + file("stream.cl");
}
std::string body(const ImageKernel& /*kernel*/) {
  return prelude(4) + file("image.cl");
}

}  // namespace

Refusal refuses(const KernelSpec& spec, const Dialect& dialect) {
  return std::visit([&](const auto& kernel) { return refusal(kernel, dialect); }, spec);
}

std::string source(const KernelSpec& spec, const Dialect& dialect) {
  std::string text = define("KERNEL_NAME", name_of(spec));
  text += define("INLINE_PTX", dialect.nvidia_capability != 0);
  text += define("ARM_DOT", dialect.dot == DotProduct::arm);
  for (const Constant& constant : constants_of(spec)) {
    // A value that an int cannot hold would otherwise be a long.
    text += define(constant.name, concat(constant.value, constant.value > INT32_MAX ? "u" : ""));
  }
  return text + std::visit([](const auto& kernel) { return body(kernel); }, spec);
}

std::string build_options(const KernelSpec& spec, const Dialect& dialect) {
  // Packed dot products are an optional feature of OpenCL C 3.0.
  const auto* arithmetic = std::get_if<ArithmeticKernel>(&spec);
  const bool needs_3 = arithmetic != nullptr && arithmetic->type == DataType::int8_dot &&
                       dialect.dot == DotProduct::khronos && dialect.opencl_c_3;
  return needs_3 ? "-cl-mad-enable -cl-std=CL3.0" : "-cl-mad-enable";
}

}  // namespace clpeak::gpu::opencl
