// Holds the project's own declarations of CBLAS against its header.
#include <cblas.h>

#include "cpu/cblas.hpp"
#include "support/signatures.hpp"

namespace clpeak::test {

TEST_CASE("CBLAS's constants have the header's values") {
  CHECK(cpu::Cblas::by_columns == static_cast<int>(CblasColMajor));
  CHECK(cpu::Cblas::as_it_is == static_cast<int>(CblasNoTrans));
  CHECK(cpu::Cblas::transposed == static_cast<int>(CblasTrans));
}

TEST_CASE("CBLAS's GEMMs take the header's parameters") {
  CHECK(signature(std::add_pointer_t<cpu::Cblas::Gemm<float>>{}) ==
        signature(decltype(&cblas_sgemm){}));
  CHECK(signature(std::add_pointer_t<cpu::Cblas::Gemm<double>>{}) ==
        signature(decltype(&cblas_dgemm){}));
}

}  // namespace clpeak::test
