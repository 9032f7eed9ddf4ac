// Kernels that cannot share a program are built one by one, so no measurement shows that fault.
#include <doctest/doctest.h>

#include <set>

#include "benchmarks/gpu/bench.hpp"
#include "gpu/backends.hpp"
#include "gpu/opencl/source.hpp"
#include "support/checks.hpp"
#include "support/fake_gpu.hpp"
#include "support/text.hpp"

namespace clpeak::gpu::opencl {

TEST_CASE("OpenCL kernels of every kind share a program" * doctest::skip()) {
  test::RecordingMonitor monitor;
  const Adapters adapters = enumerate_opencl(monitor);
  REQUIRE_FALSE(adapters.empty());
  // Two of each, as a name can clash only with its like.
  std::multiset<std::pair<size_t, DataType>> kinds;
  std::vector<KernelSpec> specs;
  for (const KernelSpec& spec : kernels_planned_for(*adapters.front())) {
    const auto* arithmetic = std::get_if<ArithmeticKernel>(&spec);
    const std::pair kind(spec.index(), arithmetic != nullptr ? arithmetic->type : DataType::fp32);
    if (kinds.count(kind) < 2 && !std::holds_alternative<MatrixKernel>(spec) &&
        kind.second != DataType::int8_dot) {
      kinds.insert(kind);
      specs.push_back(spec);
    }
  }
  REQUIRE(specs.size() > 20);
  const std::unique_ptr<Device> device = adapters.front()->open(monitor);
  CHECK(device->build_together(specs).size() == specs.size());
}

// This reads the branches of other compilers too.
TEST_CASE("no macro of a kernel's has the name of a function or type") {
  for (const KernelSpec& spec : test::kernels_of_the_catalogue({})) {
    if (std::holds_alternative<MatrixKernel>(spec)) {
      continue;
    }
    const std::string alone = source(spec, {});
    size_t renamed = 0;
    for (const std::string& line : split(joint_source({&spec, 1}, {}), '\n')) {
      if (line.starts_with("#define ") && line.ends_with("_of_" + name_of(spec))) {
        const std::string definition = line.substr(0, line.rfind(' '));
        CHECK_FALSE(test::contains(alone, definition + ' '));
        CHECK_FALSE(test::contains(alone, definition + '('));
        ++renamed;
      }
    }
    CHECK(renamed >= 8);
  }
}

}  // namespace clpeak::gpu::opencl
