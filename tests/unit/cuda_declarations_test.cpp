// Holds the project's own declarations of the Driver API against NVIDIA's header.
#include <cuda.h>

#include "gpu/cuda_hip/driver.hpp"
#include "support/signatures.hpp"

namespace clpeak::test {

using namespace gpu::cuda_hip;

TEST_CASE("CUDA's constants have the header's values") {
#define CLPEAK_COMPARE(name, value, original) \
  CHECK(gpu::cuda_hip::name == static_cast<int>(original));
  CLPEAK_CUDA_CONSTANTS(CLPEAK_COMPARE)
#undef CLPEAK_COMPARE
}

TEST_CASE("CUDA's functions take the header's parameters") {
#define CLPEAK_COMPARE(name, symbol, parameters) \
  CHECK(signature(decltype(Driver::name){}) == signature(decltype(&::symbol){}));
  CLPEAK_CUDA_FUNCTIONS(CLPEAK_COMPARE)
  CLPEAK_CUDA_LIBRARY_FUNCTIONS(CLPEAK_COMPARE)
#undef CLPEAK_COMPARE
}

TEST_CASE("CUDA's structures have the header's layout") {
  CHECK(sizeof(ArrayDescriptor) == sizeof(CUDA_ARRAY_DESCRIPTOR));
  CLPEAK_CHECK_FIELD(ArrayDescriptor, width, CUDA_ARRAY_DESCRIPTOR, Width);
  CLPEAK_CHECK_FIELD(ArrayDescriptor, height, CUDA_ARRAY_DESCRIPTOR, Height);
  CLPEAK_CHECK_FIELD(ArrayDescriptor, format, CUDA_ARRAY_DESCRIPTOR, Format);
  CLPEAK_CHECK_FIELD(ArrayDescriptor, channels, CUDA_ARRAY_DESCRIPTOR, NumChannels);

  CHECK(sizeof(Copy2d) == sizeof(CUDA_MEMCPY2D));
  CLPEAK_CHECK_FIELD(Copy2d, from.x_bytes, CUDA_MEMCPY2D, srcXInBytes);
  CLPEAK_CHECK_FIELD(Copy2d, from.y, CUDA_MEMCPY2D, srcY);
  CLPEAK_CHECK_FIELD(Copy2d, from.memory_type, CUDA_MEMCPY2D, srcMemoryType);
  CLPEAK_CHECK_FIELD(Copy2d, from.host, CUDA_MEMCPY2D, srcHost);
  CLPEAK_CHECK_FIELD(Copy2d, from.device, CUDA_MEMCPY2D, srcDevice);
  CLPEAK_CHECK_FIELD(Copy2d, from.array, CUDA_MEMCPY2D, srcArray);
  CLPEAK_CHECK_FIELD(Copy2d, from.pitch, CUDA_MEMCPY2D, srcPitch);
  CLPEAK_CHECK_FIELD(Copy2d, to.x_bytes, CUDA_MEMCPY2D, dstXInBytes);
  CLPEAK_CHECK_FIELD(Copy2d, to.y, CUDA_MEMCPY2D, dstY);
  CLPEAK_CHECK_FIELD(Copy2d, to.memory_type, CUDA_MEMCPY2D, dstMemoryType);
  CLPEAK_CHECK_FIELD(Copy2d, to.host, CUDA_MEMCPY2D, dstHost);
  CLPEAK_CHECK_FIELD(Copy2d, to.device, CUDA_MEMCPY2D, dstDevice);
  CLPEAK_CHECK_FIELD(Copy2d, to.array, CUDA_MEMCPY2D, dstArray);
  CLPEAK_CHECK_FIELD(Copy2d, to.pitch, CUDA_MEMCPY2D, dstPitch);
  CLPEAK_CHECK_FIELD(Copy2d, width_bytes, CUDA_MEMCPY2D, WidthInBytes);
  CLPEAK_CHECK_FIELD(Copy2d, height, CUDA_MEMCPY2D, Height);

  CHECK(sizeof(ResourceDescriptor) == sizeof(CUDA_RESOURCE_DESC));
  CLPEAK_CHECK_FIELD(ResourceDescriptor, type, CUDA_RESOURCE_DESC, resType);
  CLPEAK_CHECK_FIELD(ResourceDescriptor, array, CUDA_RESOURCE_DESC, res.array);
  CLPEAK_CHECK_FIELD(ResourceDescriptor, flags, CUDA_RESOURCE_DESC, flags);

  CHECK(sizeof(TextureDescriptor) == sizeof(CUDA_TEXTURE_DESC));
  CLPEAK_CHECK_FIELD(TextureDescriptor, address_modes, CUDA_TEXTURE_DESC, addressMode);
  CLPEAK_CHECK_FIELD(TextureDescriptor, filter_mode, CUDA_TEXTURE_DESC, filterMode);
  CLPEAK_CHECK_FIELD(TextureDescriptor, flags, CUDA_TEXTURE_DESC, flags);
}

}  // namespace clpeak::test
