#include "gpu/opencl/gemm.hpp"

#include "gpu/opencl/clblast.hpp"
#include "gpu/opencl/queue.hpp"
#include "os/library.hpp"
#include "specs/narrow_float.hpp"

namespace clpeak::gpu::opencl {
namespace {

struct Product : Gemm {
  virtual int enqueue(const Multiply& multiply, cl_command_queue queue, cl_event* event) const = 0;
};

template <class Scalar>
class TypedProduct final : public Product {
 public:
  TypedProduct(const GemmSpec& spec, const char* symbol, Scalar one) : spec_(spec), one_(one) {
    const os::Library library({"libclblast.so.1", "libclblast.so", "clblast.dll", "libclblast.dll",
                               "libclblast.1.dylib", "libclblast.dylib"},
                              "install CLBlast (Debian: libclblast1)");
    library.require(gemm_, symbol);
  }

  int enqueue(const Multiply& multiply, cl_command_queue queue, cl_event* event) const override {
    using namespace clblast;
    const bool along_k = spec_.along_k;
    return gemm_(column_major, along_k ? transposed : as_it_is, along_k ? as_it_is : transposed,
                 spec_.m, spec_.n, spec_.k, one_, memory_of(multiply.a), 0,
                 along_k ? spec_.k : spec_.m, memory_of(multiply.b), 0, along_k ? spec_.k : spec_.n,
                 0, memory_of(multiply.c), 0, spec_.m, &queue, event);
  }

 private:
  GemmSpec spec_;
  Scalar one_;
  clblast::GemmFunction<Scalar>* gemm_ = nullptr;
};

}  // namespace

std::unique_ptr<Gemm> prepare_clblast(const GemmSpec& spec) {
  if (spec.type == DataType::fp64) {
    return std::make_unique<TypedProduct<double>>(spec, "CLBlastDgemm", 1.0);
  }
  if (spec.type == DataType::fp32) {
    return std::make_unique<TypedProduct<float>>(spec, "CLBlastSgemm", 1.0F);
  }
  return std::make_unique<TypedProduct<cl_half>>(spec, "CLBlastHgemm",
                                                 static_cast<cl_half>(fp16_format.encode(1)));
}

void enqueue_clblast(const Multiply& multiply, cl_command_queue queue, cl_event* event) {
  const int status = static_cast<const Product*>(multiply.gemm)->enqueue(multiply, queue, event);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    throw Failure(Cause::build, "CLBlast could not compile its kernels");
  }
  check(status, "run CLBlast's GEMM");  // it passes on OpenCL's codes, and adds its own
}

}  // namespace clpeak::gpu::opencl
