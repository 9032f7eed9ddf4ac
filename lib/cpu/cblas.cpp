#include "cpu/cblas.hpp"

#include <array>

#include "os/library.hpp"

namespace clpeak::cpu {
namespace {

struct Vendor {
  const char* name;
  const char* get_threads;
  const char* set_threads;
};

constexpr std::array vendors{
    Vendor{"openblas", "openblas_get_num_threads", "openblas_set_num_threads"},
    Vendor{"mkl", "MKL_Get_Max_Threads", "MKL_Set_Num_Threads"}};

template <class Scalar, class Gemm>
void call_gemm(Gemm* gemm, const GemmSpec& spec, const void* a, const void* b, void* c) {
  const auto m = static_cast<int>(spec.m);
  const auto n = static_cast<int>(spec.n);
  const auto k = static_cast<int>(spec.k);
  gemm(Cblas::by_columns, spec.along_k ? Cblas::transposed : Cblas::as_it_is,
       spec.along_k ? Cblas::as_it_is : Cblas::transposed, m, n, k, 1,
       static_cast<const Scalar*>(a), spec.along_k ? k : m, static_cast<const Scalar*>(b),
       spec.along_k ? k : n, 0, static_cast<Scalar*>(c), m);
}

}  // namespace

Cblas::Cblas() {
  // Not libblas, which may be the reference one, and says nothing of the processor.
  const os::Library library(
      {"libopenblas.so.0", "libopenblas.so", "libmkl_rt.so.3", "libmkl_rt.so.2", "libmkl_rt.so",
       "libopenblas.dll", "openblas.dll", "mkl_rt.3.dll", "mkl_rt.2.dll", "mkl_rt.dll",
       "/System/Library/Frameworks/Accelerate.framework/Accelerate"},
      "install OpenBLAS (Debian: libopenblas0) or MKL");
  library.require(sgemm_, "cblas_sgemm");
  library.require(dgemm_, "cblas_dgemm");
  for (const Vendor& vendor : vendors) {
    if (library.find(get_threads_, vendor.get_threads) &&
        library.find(set_threads_, vendor.set_threads)) {
      name_ = vendor.name;
      return;
    }
  }
}

const Cblas& Cblas::get() {
  static const Cblas library;
  return library;
}

void Cblas::multiply(const GemmSpec& spec, uint32_t threads, const void* a, const void* b,
                     void* c) const {
  const int threads_before = can_set_threads() ? get_threads_() : 0;
  if (can_set_threads()) {
    set_threads_(static_cast<int>(threads));
  }
  if (spec.type == DataType::fp64) {
    call_gemm<double>(dgemm_, spec, a, b, c);
  } else {
    call_gemm<float>(sgemm_, spec, a, b, c);
  }
  if (can_set_threads()) {
    set_threads_(threads_before);
  }
}

}  // namespace clpeak::cpu
