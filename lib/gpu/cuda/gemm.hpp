// GEMM through cuBLASLt, which is opened at run time.
#pragma once

#include <memory>

#include "gpu/cuda/blaslt.hpp"
#include "gpu/cuda/memory.hpp"

namespace clpeak::gpu::cuda {

class BlasLt {
 public:
  // Throws Unsupported if the library is absent.
  BlasLt(const PrimaryContext& context, Stream stream);

  // What is known without loading the library.
  static Refusal refuses(DataType type, uint32_t capability);

  std::unique_ptr<Gemm> prepare(const GemmSpec& spec) const;
  void enqueue(const Multiply& multiply, Stream stream) const;

 private:
  const PrimaryContext& context_;
  Stream stream_;
  std::unique_ptr<blaslt::HandleObject, Status (*)(blaslt::Handle)> handle_;
  CudaBuffer workspace_;
};

}  // namespace clpeak::gpu::cuda
