// Kernels for any processor, in the compiler's generic vectors.
#include "cpu/loops.hpp"

namespace clpeak::cpu {
namespace {

struct Portable {
  static constexpr uint32_t vector_bytes = 16;
  static constexpr uint32_t chains = 14;
  static constexpr bool has_streaming_stores = false;

  template <class Vector>
  static Vector multiply_add(Vector x, Vector factor, Vector addend) {
    x = x * factor + addend;
    // Keeps the chains interleaved, where the vector registers' constraint is known.
#if defined(__x86_64__)
    __asm__ volatile("" : "+x"(x));
#elif defined(__aarch64__)
    __asm__ volatile("" : "+w"(x));
#endif
    return x;
  }

  template <class Words>
  static void stream(Words* to, Words value) {
    *to = value;
  }
  static void fence() {}
};

}  // namespace

constinit const KernelTable portable_kernels = make_table<Portable>("portable");

}  // namespace clpeak::cpu
