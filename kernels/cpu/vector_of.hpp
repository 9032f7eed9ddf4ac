// The compiler's generic vectors, with internal linkage: see kernel_table.hpp.
#pragma once

#include <cstdint>

namespace clpeak::cpu {
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

// A class of its own, as GCC drops a dependent vector size inside the template that declares it.
template <class Scalar, uint32_t Bytes>
struct VectorOf {
  using Type [[gnu::vector_size(Bytes)]] = Scalar;
};

// Makes the compiler compute a vector here and now, where its registers' constraint is known.
template <class Vector>
[[gnu::always_inline]] inline Vector kept(Vector x) {
#if defined(__x86_64__)
  __asm__ volatile("" : "+x"(x));
#elif defined(__aarch64__)
  __asm__ volatile("" : "+w"(x));
#endif
  return x;
}

}  // namespace
}  // namespace clpeak::cpu
