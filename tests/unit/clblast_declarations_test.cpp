// Holds the project's own declarations of CLBlast against its header.
#include "gpu/opencl/clblast.hpp"
#include "support/signatures.hpp"

// After ours, which chooses the version of OpenCL.
#include <clblast_c.h>

namespace clpeak::test {

namespace clblast = gpu::opencl::clblast;

TEST_CASE("CLBlast's constants have the header's values") {
  CHECK(clblast::column_major == static_cast<int>(CLBlastLayoutColMajor));
  CHECK(clblast::as_it_is == static_cast<int>(CLBlastTransposeNo));
  CHECK(clblast::transposed == static_cast<int>(CLBlastTransposeYes));
}

TEST_CASE("CLBlast's GEMMs take the header's parameters") {
  using clblast::GemmFunction;
  CHECK(signature(std::add_pointer_t<GemmFunction<cl_half>>{}) ==
        signature(decltype(&CLBlastHgemm){}));
  CHECK(signature(std::add_pointer_t<GemmFunction<float>>{}) ==
        signature(decltype(&CLBlastSgemm){}));
  CHECK(signature(std::add_pointer_t<GemmFunction<double>>{}) ==
        signature(decltype(&CLBlastDgemm){}));
}

}  // namespace clpeak::test
