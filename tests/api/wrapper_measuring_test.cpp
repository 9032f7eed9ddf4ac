// The C++ wrapper's measurements: ranges, errors, lambdas and ownership.
#include <fstream>
#include <thread>

#include "api/wrapper_support.hpp"

namespace wrapper_test {

static_assert(std::ranges::random_access_range<Report> && std::ranges::sized_range<Report>);
static_assert(std::ranges::random_access_range<const DeviceList>);
static_assert(std::ranges::random_access_range<ProfileList>);
static_assert(!std::is_reference_v<decltype(std::declval<Report>()[0])>);
static_assert(std::is_nothrow_move_assignable_v<Context> && !std::is_copy_constructible_v<Context>);
static_assert(!std::is_constructible_v<ProgressCallback, bool (*)(const Progress&)>);

TEST_CASE("a Report is a range of rows that outlives its Context") {
  const Report report = scripted("ok,cache,fail").measure("cpu", "compute.fp32");
  REQUIRE(report.size() == 3);
  CHECK_FALSE(report.cancelled());
  CHECK(report.elapsed() > 0s);
  CHECK(std::ranges::count_if(report, &Result::ok) == 2);
  CHECK(std::ranges::max_element(report, {}, &Result::value) - report.begin() == 1);
  CHECK_THROWS_AS(report[3], std::out_of_range);

  CHECK(report[0].value == test::about(1e6));
  CHECK(report[0].unit == Unit::flops);
  CHECK(error_of([&] { report[0].time(); }).status() == Status::invalid_argument);
  REQUIRE(report[1].curve.size() == 2);
  CHECK(report[1].curve[0].latency / 1ns == test::about(17.5));
  CHECK(report[1].curve[0].level == "l3");
  CHECK(report[1].effective_cache_bytes == 2 << 20);
  CHECK(report[2].status == ResultStatus::error);
  CHECK(to_string(report[2].cause) == "build");
  CHECK(report[2].reason == "the compiler refused");

  CHECK(report.peak("compute.fp32").value().variant == "row1");
  CHECK(report.peak("compute.fp32", report.devices()[0].selector).value().variant == "row1");
  CHECK_FALSE(report.peak("compute.fp32", "cuda:0"));
  CHECK_FALSE(report.peak("compute.fp64"));
}

TEST_CASE("what comes out of a temporary stays valid") {
  const DeviceList devices = scripted("ok").measure("cpu", "compute.fp32").devices();
  CHECK(test::contains(devices.to_json().string(), "Scripted"));
  CHECK(devices.backends().at(0).isolated);
  const Device& device = scripted("ok").enumerate("cpu")[0];
  CHECK(device.type == DeviceType::cpu);
  CHECK(device.instruction_sets == "scalar sse2");
}

TEST_CASE("each typed measurement reaches its own test") {
  Context context = scripted("ok,ok");
  CHECK(context.measure_compute("cpu", DataType::int32).test == "compute.int32");
  CHECK(context.measure_matrix("cpu", DataType::fp16, Sparsity::sparse).test ==
        "matrix.fp16_sparse");
  CHECK(context.measure_gemm("cpu", DataType::fp64).test == "gemm.fp64");
  CHECK(context.measure_bandwidth("cpu", Bandwidth::l2_copy).test == "bandwidth.l2.copy");
  CHECK(context.measure_transfer("cpu", Transfer::device_to_host).test == "transfer.d2h");
  CHECK(context.measure_latency("cpu", Latency::dram).time() / 1ns == test::about(500));
}

TEST_CASE("durations reach the library in seconds") {
  const Report held = scripted("ok").measure("cpu", "compute.fp32", {.sustained = 200ms});
  REQUIRE(held.size() == 2);
  REQUIRE_FALSE(held[1].timeline.empty());
  CHECK(held[1].timeline.back().under_load / 1ms == test::about(200, 0.5));
  CHECK(held[1].timeline.back().value == test::about(1e6));
  CHECK(error_of([] { scripted("ok", {.timeout = -1ms}); }).status() == Status::invalid_argument);
}

TEST_CASE("the sampling options reach the library") {
  Context context = scripted("ok");
  const auto samples = [&](const MeasureOptions& options) {
    return context.measure_compute("cpu", DataType::fp32, options).samples;
  };
  CHECK(samples({.samples = 7, .warm_up_batches = no_warm_up}) == 7);
  CHECK(samples({.max_cpu_sampling = 1ns}) == 3);
  CHECK(test::contains(error_of([&] { samples({.max_sampling = -1s}); }).what(), "sampling time"));
  CHECK(test::contains(error_of([&] { samples({.warm_up_batches = -2}); }).what(), "warm-up"));
}

TEST_CASE("a failure is an Error with the library's status and message") {
  Context context = scripted("ok");
  const Error unknown = error_of([&] { context.measure("cpu", "compute.fp33"); });
  CHECK(unknown.status() == Status::unknown_test);
  CHECK(to_string(unknown.status()) == "unknown test");
  CHECK(test::contains(unknown.what(), "compute.fp33"));
  CHECK(test::contains(error_of([&] { context.measure("cpu", "", {.time_scale = -1}); }).what(),
                       "time scale"));
  CHECK(test::contains(error_of([&] { context.measure("cpu", "", {.cpu_max_isa = "z80"}); }).what(),
                       "z80"));
  CHECK(error_of([&] { context.enumerate(std::string("cpu\0x", 5)); }).status() ==
        Status::invalid_argument);
  Context alone({.isolation = Isolation::required, .worker_path = "/dev/null"});
  CHECK(error_of([&] { alone.enumerate("cpu"); }).status() == Status::worker);
}

TEST_CASE("a cancelled Report has the rows that lambdas saw") {
  Context context = scripted("ok,hang");
  std::vector<Result> seen;
  MeasureOptions options{.on_result = [&](const Result& row) { seen.push_back(row); }};
  SUBCASE("by the progress lambda's answer") {
    options.on_progress = [](const Progress& now) {
      return now.variant == "row1" && now.device ? Action::cancel : Action::proceed;
    };
  }
  SUBCASE("from another thread") {
    options.on_progress = [&](const Progress& now) {
      if (now.variant == "row1") {
        std::thread([&] { context.cancel(); }).join();
      }
    };
  }
  const Report report = context.measure("cpu", "compute.fp32", options);
  CHECK(report.cancelled());
  REQUIRE(report.size() == 1);
  REQUIRE(seen.size() == 1);
  CHECK(seen[0].value == report[0].value);
  CHECK(seen[0].device.name == "Scripted");
}

TEST_CASE("a cancelled call that has nothing to give throws") {
  Context context = scripted("ok");
  context.cancel();
  CHECK(error_of([&] { context.measure_compute("cpu", DataType::fp32); }).status() ==
        Status::cancelled);
}

TEST_CASE("a lambda's exception cancels the call, and comes out unchanged") {
  int calls = 0;
  const auto fail = [&](const auto&...) { throw Thrown{++calls}; };
  ContextOptions setup{.timeout = 20s};
  MeasureOptions options;
  SUBCASE("log") {
    setup.on_log = fail;
  }
  SUBCASE("progress") {
    options.on_progress = fail;
  }
  SUBCASE("result") {
    options.on_result = fail;
  }
  Context context = scripted("ok,hang", setup);
  const auto start = std::chrono::steady_clock::now();
  CHECK(number_thrown_by([&] { context.measure("cpu", "compute.fp32", options); }) == 1);
  CHECK(std::chrono::steady_clock::now() - start < setup.timeout);
  CHECK(calls == 1);
}

TEST_CASE("a lambda's exception leaves no request behind to cancel the next call") {
  Context context = scripted("ok");
  const auto fail = [](const Progress&) { throw Thrown{7}; };
  CHECK(number_thrown_by([&] { context.measure("cpu", "compute.fp32", {.on_progress = fail}); }) ==
        7);
  CHECK_FALSE(context.measure("cpu", "compute.fp32").cancelled());
}

TEST_CASE("a Context keeps its lambda when it moves, and refuses calls afterwards") {
  int lines = 0;
  std::optional<Context> first =
      scripted("ok,ok", {.on_log = [&](LogLevel, const std::string&) { ++lines; }});
  Context second = std::move(first.value());
  first->cancel();
  CHECK(error_of([&] { first->enumerate("cpu"); }).status() == Status::invalid_argument);
  first.reset();
  const Report report =
      second.measure("cpu", "compute.fp32", {.on_result = [&](const Result&) { second = {}; }});
  CHECK(report.size() == 2);
  CHECK(lines > 0);
}

TEST_CASE("a Report is saved, also after a move, and the one left behind is empty") {
  const Folder folder;
  std::optional<Report> first = scripted("ok").measure("cpu", "compute.fp32");
  const Report second = std::move(first.value());
  CHECK(first->empty());
  CHECK(first->devices().empty());
  CHECK_FALSE(first->cancelled());
  CHECK(first->run().version.empty());
  CHECK(error_of([&] { first->to_json(); }).status() == Status::invalid_argument);

  second.save(folder.path + "/report.json");
  second.to_json().save(folder.path + "/text");
  for (const char* name : {"/report.json", "/text"}) {
    std::string saved;
    std::getline(std::ifstream(folder.path + name), saved, '\0');
    CHECK(saved == second.to_json().string());
  }
  CHECK(error_of([&] { check_output_path(folder.path + "/no/file"); }).status() == Status::io);
}

TEST_CASE("the catalogue is listed by selector") {
  CHECK(tests().size() == clpeak_test_count());
  const std::vector<Test> selected = tests("latency.dram");
  REQUIRE(selected.size() == 1);
  CHECK(selected[0].unit == Unit::seconds);
  CHECK_FALSE(selected[0].higher_is_better);
  CHECK(selected[0].explanation.size() > selected[0].description.size());
  CHECK(test::contains(tests_to_json("latency.dram").string(), "latency.dram"));
  CHECK_FALSE(test_is_selected("compute", "latency.dram"));
  CHECK(version() == clpeak_version());
}

}  // namespace wrapper_test
