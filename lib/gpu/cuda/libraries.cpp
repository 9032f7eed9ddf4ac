#include "gpu/cuda/libraries.hpp"

#include <algorithm>

#include "os/library.hpp"
#include "support/text.hpp"

#define CLPEAK_LOAD(name, symbol, parameters) library.require(functions.name, #symbol);

namespace clpeak::gpu::cuda {
namespace {

cuda_hip::Driver load_driver() {
  const os::Library library({"libcuda.so.1", "nvcuda.dll"}, "it comes with NVIDIA's driver");
  cuda_hip::Driver functions{.api = "CUDA"};
  CLPEAK_CUDA_FUNCTIONS(CLPEAK_LOAD)
  if (library.find(functions.load_library, "cuLibraryLoadData")) {
    CLPEAK_CUDA_LIBRARY_FUNCTIONS(CLPEAK_LOAD)
  }
  // Tells the instances of a partitioned card apart, where the driver has it.
  decltype(functions.device_uuid) instance_uuid = nullptr;
  if (library.find(instance_uuid, "cuDeviceGetUuid_v2")) {
    functions.device_uuid = instance_uuid;
  }
  return functions;
}

cuda_hip::BlasLtDialect load_cublaslt() {
  // A library of a newer generation than the driver would load, and then fail.
  int version = 0;
  driver().version(&version);
  const int generation = version / 1000;
  const auto elf = [generation](int most) {
    return formatted("libcublasLt.so.{}", std::min(most, generation));
  };
  const auto dll = [generation](int most) {
    return formatted("cublasLt64_{}.dll", std::min(most, generation));
  };
  const os::Library library({elf(13).c_str(), elf(12).c_str(), elf(11).c_str(), "libcublasLt.so",
                             dll(13).c_str(), dll(12).c_str(), dll(11).c_str()},
                            "install cuBLAS from the CUDA toolkit, where the loader finds it");
  cuda_hip::blaslt::Functions functions;
  CLPEAK_BLASLT_FUNCTIONS(CLPEAK_LOAD)
  return {.functions = functions};
}

}  // namespace

const cuda_hip::Driver& driver() {
  static const cuda_hip::Driver functions = load_driver();
  return functions;
}

const cuda_hip::BlasLtDialect& cublaslt() {
  static const cuda_hip::BlasLtDialect dialect = load_cublaslt();
  return dialect;
}

}  // namespace clpeak::gpu::cuda

#undef CLPEAK_LOAD
