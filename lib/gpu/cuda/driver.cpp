#include "gpu/cuda/driver.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "os/library.hpp"

namespace clpeak::gpu::cuda {
namespace {

Driver load() {
  const os::Library library({"libcuda.so.1"}, "it comes with NVIDIA's driver");
  Driver functions;
#define CLPEAK_LOAD(name, symbol, parameters) library.require(functions.name, #symbol);
  CLPEAK_CUDA_FUNCTIONS(CLPEAK_LOAD)
#undef CLPEAK_LOAD
  // Tells the instances of a partitioned card apart, where the driver has it.
  decltype(functions.device_uuid) instance_uuid = nullptr;
  if (library.find(instance_uuid, "cuDeviceGetUuid_v2")) {
    functions.device_uuid = instance_uuid;
  }
  return functions;
}

Cause cause_of(Status status) {
  if (status == out_of_memory) {
    return Cause::out_of_memory;
  }
  // After these, every call in the process fails.
  const bool sticky = status == illegal_address || status == launch_timeout ||
                      status == ecc_uncorrectable ||
                      (status >= hardware_stack_error && status <= launch_failed);
  return sticky ? Cause::device_lost : Cause::driver;
}

}  // namespace

const Driver& driver() {
  static const Driver functions = load();
  return functions;
}

void check(Status status, const char* action) {
  if (status == 0) {
    return;
  }
  const char* name = nullptr;
  driver().error_name(status, &name);
  throw Failure(cause_of(status), concat("CUDA could not ", action, ": ",
                                         name != nullptr ? name : concat("error ", status)));
}

}  // namespace clpeak::gpu::cuda
