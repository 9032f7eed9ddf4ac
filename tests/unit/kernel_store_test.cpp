// Kernels that share a program.
#include <doctest/doctest.h>

#include <set>

#include "support/fake_gpu.hpp"

namespace clpeak::test {
namespace {

using Programs = std::set<std::vector<std::string>>;

Programs programs_for(const char* tests) {
  Programs programs;
  FakeAdapter adapter;
  adapter.max_arithmetic_lanes = 16;
  adapter.kernels_in_a_program = 4;
  adapter.on_build_together = [&programs](std::span<const gpu::KernelSpec> specs) {
    std::vector<std::string> names;
    for (const gpu::KernelSpec& spec : specs) {
      names.push_back(gpu::name_of(spec));
    }
    CHECK(names.size() <= 4);
    CHECK(programs.insert(names).second);
  };
  run(adapter, tests);
  return programs;
}

}  // namespace

TEST_CASE("a test's programs are the same whichever tests run with it") {
  const Programs alone = programs_for("compute.fp64");
  CHECK(alone.size() == 3);  // five widths of two shapes
  CHECK(std::ranges::includes(programs_for("compute.fp32,compute.fp64,compute.int32"), alone));
}

TEST_CASE("a kernel that cannot be built costs no other kernel of its program") {
  FakeAdapter adapter;
  adapter.max_arithmetic_lanes = 16;
  adapter.kernels_in_a_program = 4;
  adapter.on_build = [](const gpu::KernelSpec& spec) {
    const auto* kernel = std::get_if<ArithmeticKernel>(&spec);
    if (kernel != nullptr && kernel->type == DataType::int32 && kernel->lanes == 8) {
      throw Failure(Cause::build, "the compiler refused");
    }
  };
  const RecordingMonitor monitor = run(adapter, "compute.int32");
  REQUIRE(monitor.results.size() == 5);
  for (const Result& result : monitor.results) {
    CHECK(result.cause == (result.id.variant == "int8" ? Cause::build : Cause::none));
    CHECK((result.value > 0) == (result.id.variant != "int8"));
  }
}

}  // namespace clpeak::test
