// What depends on a vendor's library, with stand-ins for it. CTest runs these by their prefixes.
#include <cstdlib>

#include "gpu/backends.hpp"
#include "gpu/opencl/gemm.hpp"
#include "hardware/nvml.hpp"
#include "support/checks.hpp"
#include "support/fake_gpu.hpp"
#include "support/public_api.hpp"

namespace clpeak::test {
namespace {

std::string why_unsupported(const std::function<void()>& action) {
  try {
    action();
  } catch (const Unsupported& reason) {
    return reason.what();
  }
  return {};
}

// The last point of a sustained run, which is otherwise as on a card without sensors.
TimePoint last_point_at(const char* pci_address) {
  FakeAdapter adapter;
  const Result without = run(adapter, "compute.fp32", 1).results.back();
  adapter.info.vendor = "NVIDIA";
  adapter.info.pci_address = pci_address;
  const Result with = run(adapter, "compute.fp32", 1).results.back();
  REQUIRE(with.verified);
  CHECK(with.value == without.value);
  CHECK(with.warnings.empty());
  REQUIRE(with.timeline.size() == without.timeline.size());
  return with.timeline.at(with.timeline.size() - 1);
}

}  // namespace

TEST_CASE("stubs: only datacenter Blackwell warns that mma.sync is not its best" *
          doctest::skip()) {
  RecordingMonitor monitor;
  const gpu::Adapters adapters = gpu::enumerate_cuda(monitor);
  REQUIRE(adapters.size() == 4);
  CHECK(adapters[0]->matrices.warning == std::nullopt);
  CHECK(contains(adapters[1]->matrices.warning.value().text, "mma.sync"));
  CHECK(contains(adapters[2]->matrices.warning.value().text, "mma.sync"));
  CHECK(adapters[3]->matrices.warning == std::nullopt);
}

TEST_CASE("stubs: a GEMM library that does not load says what to install" * doctest::skip()) {
  const GemmSpec spec{DataType::fp32, 128, 128, 128};
  CHECK(contains(why_unsupported([&] { gpu::opencl::prepare_clblast(spec); }), "install CLBlast"));

  RecordingMonitor monitor;
  const gpu::Adapters adapters = gpu::enumerate_cuda(monitor);
  const auto device = adapters.at(0)->open(monitor);
  CHECK(contains(why_unsupported([&] { device->prepare_gemm(spec); }), "install cuBLAS"));
}

TEST_CASE("stubs: a kernel is built as a library, and a module tells why that fails" *
          doctest::skip()) {
  RecordingMonitor monitor;
  const gpu::Adapters adapters = gpu::enumerate_cuda(monitor);
  const ChaseKernel spec{ChaseOperation::mark};
  CHECK_FALSE(adapters.at(0)->compiles_in_turn);
  const auto hopper = adapters.at(0)->open(monitor);
  CHECK(hopper->build(spec) != nullptr);
  try {
    adapters.at(1)->open(monitor)->build(spec);
    FAIL("it was built");
  } catch (const Failure& failure) {
    CHECK(failure.cause() == Cause::build);
    CHECK(failure.detail() == "line 1: refused");
  }
}

TEST_CASE("stubs: a worker asks for two queues unless the host has chosen" * doctest::skip()) {
  const auto first_name = [](clpeak_isolation isolation) {
    const Context context({.isolation = isolation, .worker_path = CLPEAK_WORKER});
    clpeak_device_list* found = nullptr;
    REQUIRE(clpeak_enumerate(context.get(), "cuda", &found) == CLPEAK_OK);
    const Owned<clpeak_device_list> list(found);
    return std::string(clpeak_device_list_at(found, 0)->name);
  };
  unsetenv("CUDA_DEVICE_MAX_CONNECTIONS");
  CHECK(first_name(CLPEAK_ISOLATION_REQUIRED) == "2 queues");
  CHECK(first_name(CLPEAK_ISOLATION_OFF) == "8 queues");
  setenv("CUDA_DEVICE_MAX_CONNECTIONS", "32", 1);
  CHECK(first_name(CLPEAK_ISOLATION_REQUIRED) == "32 queues");
}

TEST_CASE("stubs: NVML adds power and temperature, and its failures nothing" * doctest::skip()) {
  const TimePoint point = last_point_at("good");
  CHECK(point.watts == about(350.5));
  CHECK(point.celsius == 71);
  for (const char* address : {"mute", "unknown"}) {
    const TimePoint unread = last_point_at(address);
    CHECK(unread.watts == 0);
    CHECK(unread.celsius == 0);
  }
}

TEST_CASE("stubs: NVML tells limits, links and errors, as far as the driver can" *
          doctest::skip()) {
  const auto card = nvml::open_card("good");
  CHECK(card->clock_limits().is_too_hot);
  CHECK(card->clock_limits().watts == 0);
  CHECK(card->link().now.lanes == 4);
  CHECK(card->uncorrected_errors() == 2);
  CHECK(nvml::open_card("mute")->uncorrected_errors() == 0);
}

TEST_CASE("no NVML: a sustained run is the same, without power" * doctest::skip()) {
  CHECK(last_point_at("good").watts == 0);
}

}  // namespace clpeak::test
