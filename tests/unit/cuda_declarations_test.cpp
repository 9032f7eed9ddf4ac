// Holds the project's own declarations of the Driver API against NVIDIA's header.
#include <cuda.h>

#include <type_traits>

#include "gpu/cuda/driver.hpp"
#include "support/checks.hpp"

namespace clpeak::test {
namespace {

using namespace gpu::cuda;

// How a value is passed, and for a pointer to a number or a handle, how much the callee may write.
template <class Type>
std::string passing() {
  using Pointee = std::remove_cv_t<std::remove_pointer_t<Type>>;
  if constexpr (!std::is_pointer_v<Type>) {
    return (std::is_floating_point_v<Type> ? "float" : "int") + std::to_string(8 * sizeof(Type));
  } else if constexpr (std::is_scalar_v<Pointee>) {
    return passing<Pointee>() + '*';
  } else {
    return "pointer";
  }
}

template <class Returned, class... Parameters>
std::string signature(Returned (* /*function*/)(Parameters...)) {
  return (passing<Returned>() + ... + (' ' + passing<Parameters>()));
}

}  // namespace

TEST_CASE("CUDA's constants have the header's values") {
#define CLPEAK_COMPARE(name, value, original) CHECK(gpu::cuda::name == static_cast<int>(original));
  CLPEAK_CUDA_CONSTANTS(CLPEAK_COMPARE)
#undef CLPEAK_COMPARE
}

TEST_CASE("CUDA's functions take the header's parameters") {
#define CLPEAK_COMPARE(name, symbol, parameters) \
  CHECK(signature(decltype(Driver::name){}) == signature(decltype(&::symbol){}));
  CLPEAK_CUDA_FUNCTIONS(CLPEAK_COMPARE)
#undef CLPEAK_COMPARE
}

}  // namespace clpeak::test
