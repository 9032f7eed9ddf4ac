// What a caller gets from an OpenCL driver that misbehaves.
#include "support/public_api.hpp"

namespace clpeak::test {
namespace {

// The second of compute.int32's five rows.
constexpr const char* one_kernel = "int32_native_coupled_2x";

void choose_fault(const char* fault, const char* kernels = "") {
  setenv("CLPEAK_FAULT", fault, 1);           // NOLINT(concurrency-mt-unsafe): no call is running
  setenv("CLPEAK_FAULT_KERNEL", kernels, 1);  // NOLINT(concurrency-mt-unsafe): as above
}

Run run_with(const char* fault, const char* kernels = "", const char* tests = "compute.int32",
             const char* devices = "opencl") {
  choose_fault(fault, kernels);
  Run run = Context().measure(devices, tests);
  CHECK(run.status == CLPEAK_OK);
  CHECK(no_child_is_left());
  return run;
}

bool has_warning(const clpeak_result& row, std::string_view part) {
  return any_contains({row.warnings, row.warnings + row.warning_count}, part);
}

}  // namespace

TEST_CASE("a crash while loading or listing costs that backend alone") {
  for (const std::string fault : {"abort_in_load", "segfault_in_listing"}) {
    const Run run = run_with(fault.c_str(), "", "compute.fp64", "cpu,opencl");
    CHECK(run[0].status == CLPEAK_RESULT_OK);
    const clpeak_backend& opencl =
        *clpeak_device_list_backend_at(clpeak_report_devices(run.report.get()), 1);
    CHECK(opencl.failed == 1);
    CHECK(contains(opencl.reason, fault == "abort_in_load" ? "signal 6" : "signal 11"));
  }
}

TEST_CASE("a crash in a build or a launch costs its row, and names the phase") {
  const Run in_build = run_with("segfault_in_build", one_kernel);
  CHECK(outcomes(in_build) == "ok,crash,ok,ok,ok");
  CHECK(contains(in_build[1].reason, "'build'"));
  const Run in_launch = run_with("abort_in_launch", one_kernel);
  CHECK(outcomes(in_launch) == "ok,crash,ok,ok,ok");
  CHECK(contains(in_launch[1].reason, "'check'"));
  CHECK(outcomes(run_with("abort_in_launch")) == "crash,crash,crash,skipped,skipped");
}

TEST_CASE("a crash in teardown keeps every row, with a warning") {
  choose_fault("segfault_in_teardown");
  Context context;
  CHECK(outcomes(context.measure("opencl", "latency.launch")) == "ok,ok");
  CHECK(any_contains(context.log, "in the phase 'teardown'"));
}

TEST_CASE("a build or a launch that never ends is a timeout, and leaves no process") {
  // The short deadline is for the fault, so the kernels must be in the driver's cache.
  run_with("none", "", "latency.launch.roundtrip,latency.l1");
  for (const char* fault : {"hang_in_build", "hang_in_launch"}) {
    choose_fault(fault, "mark");
    CHECK(outcomes(Context({.timeout_seconds = 2})
                       .measure("opencl", "latency.launch.roundtrip,latency.l1")) == "timeout,ok");
    CHECK(no_child_is_left());
  }
}

TEST_CASE("after a lost device the next row gets a fresh one") {
  CHECK(outcomes(run_with("lost_device", one_kernel)) == "ok,device_lost,ok,ok,ok");
}

TEST_CASE("a first platform that is empty or fails hides no other") {
  for (const char* fault : {"empty_platform", "failing_platform"}) {
    const Run run = run_with(fault, "", "latency.launch.roundtrip");
    CHECK(outcomes(run) == "ok");
    CHECK(run[0].device->platform_index == 1);
  }
}

TEST_CASE("buffers fit the largest allocation, and one that fails is out of memory") {
  for (const char* fault : {"allocations_of_4_gib", "allocations_of_64_mib"}) {
    CHECK(outcomes(run_with(fault, "", "transfer.h2d,latency.dram")) == "ok,ok,ok");
  }
  CHECK(outcomes(run_with("no_memory", "", "transfer.h2d,latency.l1,latency.dram")) ==
        "out_of_memory,out_of_memory,ok,out_of_memory");
}

TEST_CASE("small work-groups give valid launches and right answers") {
  CHECK(outcomes(run_with("groups_of_12", "", "bandwidth.image,latency.l1")) == "ok,ok");
  CHECK(outcomes(run_with("one_small_kernel", one_kernel)) == "ok,ok,ok,ok,ok");
}

TEST_CASE("a timer that is missing or wrong gives way to the host's, with a warning") {
  for (const std::string fault :
       {"no_timer", "zero_timer", "reversed_timer", "fast_timer", "slow_timer"}) {
    CAPTURE(fault);
    const Run run = run_with(fault.c_str(), "", "latency.l1");
    CHECK(outcomes(run) == "ok");
    CHECK(run[0].value > 1e-10);
    CHECK(has_warning(run[0], "timed by the host"));
  }
}

TEST_CASE("an extension that the compiler lacks costs its rows, and the log stays out of them") {
  const Run run = run_with("false_extension", "", "compute.fp16,latency.l1");
  CHECK(outcomes(run) == "build,build,build,build,build,ok");
  CHECK_FALSE(contains(run[0].reason, "\n"));
}

TEST_CASE("a device without a clock is measured, and has no ceiling") {
  const Run run = run_with("no_clock");
  CHECK(outcomes(run) == "ok,ok,ok,ok,ok");
  CHECK(run[0].ceiling == 0);
}

TEST_CASE("a flipped byte or skipped launches give no number") {
  for (const std::string fault : {"flipped_byte", "no_launches", "no_launches_after_the_first"}) {
    CAPTURE(fault);
    const Run run = run_with(fault.c_str(), one_kernel);
    CHECK(outcomes(run) == "ok,wrong_answer,ok,ok,ok");
    CHECK(run[1].value == 0);
  }
}

TEST_CASE("a name with markup, control bytes and bad UTF-8 gives files that open") {
  const Run run = run_with("rude", "", "latency.launch.roundtrip");
  for (const char* path : {"rude.json", "rude.csv"}) {
    clpeak_report* loaded = nullptr;
    REQUIRE(clpeak_report_save(nullptr, run.report.get(), path) == CLPEAK_OK);
    REQUIRE(clpeak_report_load(nullptr, path, &loaded) == CLPEAK_OK);
    CHECK(std::string_view(clpeak_report_at(loaded, 0)->device->name).starts_with("=\"GPU\" <b>&"));
    clpeak_report_destroy(loaded);
  }
}

}  // namespace clpeak::test
