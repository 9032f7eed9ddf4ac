// Sustained runs, against scripted timings.
#include "benchmarks/sampling/sustain.hpp"

#include "benchmarks/sampling/measure_row.hpp"
#include "support/checks.hpp"
#include "support/fake_gpu.hpp"
#include "support/scripted_workload.hpp"

namespace clpeak::test {
namespace {

constexpr double steady_rate = 1e6;

const Sensors no_sensors;

struct CountingSensors final : Sensors {
  double watts() const override { return ++readings; }
  mutable double readings = 0;
};

// Holds a device for 20 s, whose clock goes to `share` of 2 GHz after 8 s.
Result held(double share, const char* test = "compute.fp32") {
  const auto script = [share](double units, Seconds now) {
    const double speed = now < 8s ? 1 : share;
    return Timing{.host = Seconds(units / (steady_rate * speed)), .clock_hz = 2e9 * speed};
  };
  const auto create = [script] { return std::make_unique<ScriptedWorkload>(script); };
  RecordingMonitor monitor;
  return sustain_row({.id = {test, "variant"}}, {"shape", create}, 20s, no_sensors, monitor);
}

}  // namespace

TEST_CASE("the shape that won is the one held, whatever its workload calls itself") {
  struct Renamed : ScriptedWorkload {
    using ScriptedWorkload::ScriptedWorkload;
    void describe(Result& result) const override { result.shape = "found at run time"; }
  };
  const auto running_at = [](double rate) {
    return [rate] { return std::make_unique<Renamed>(steady(rate)); };
  };
  const Row row{
      .id = {"gemm.fp32", "variant"},
      .shapes = {{"slow", running_at(steady_rate)}, {"fast", running_at(2 * steady_rate)}}};
  RecordingMonitor monitor;
  const MeasuredRow measured = measure_row(row, {}, monitor);
  const Result result = sustain_row(row, measured.winner, 1s, no_sensors, monitor);
  CHECK(result.value == about(2 * steady_rate, 0.01));
  CHECK(result.shape == "variant found at run time");
}

TEST_CASE("a timeline has a point a second, but at least 10 and at most 600") {
  for (const double seconds : {0.1, 3.0, 45.0, 1800.0}) {
    const auto points = static_cast<uint32_t>(std::clamp(seconds, 10.0, 600.0));
    CAPTURE(seconds);
    ScriptedWorkload workload(steady(steady_rate));
    RecordingMonitor monitor;
    const CountingSensors sensors;
    const std::vector timeline = sustain(workload, Seconds(seconds), sensors, monitor).timeline;
    REQUIRE(timeline.size() == points);
    CHECK(timeline.back().seconds >= seconds);
    CHECK(workload.now.count() == about(seconds, 0.1));
    CHECK(timeline.back().watts == points);
    CHECK(workload.longest < 100ms);
    CHECK(std::ranges::is_sorted(timeline, {}, &TimePoint::seconds));
    CHECK(std::ranges::all_of(timeline,
                              [](auto& point) { return point.value == about(steady_rate); }));
  }
}

TEST_CASE("throttling shows in the timeline, the value and a warning") {
  const Result result = held(0.8);
  CHECK(result.timeline.front().value == about(steady_rate));
  CHECK(result.timeline.front().clock_mhz == about(2000));
  CHECK(result.timeline.back().clock_mhz == about(1600));
  CHECK(result.value == about(0.8 * steady_rate));
  CHECK(any_contains(texts_of(result.warnings), "throttled: it ends at 80.0%"));
}

TEST_CASE("a rate that holds or rises is not called throttled") {
  for (const double share : {0.995, 1.0, 1.2}) {
    CHECK(held(share).warnings.empty());
  }
}

TEST_CASE("a latency that grows is throttling too, and its timeline is in seconds") {
  const Result result = held(0.5, "latency.dram");
  CHECK(result.timeline.front().value == about(1 / steady_rate));
  CHECK(result.timeline.back().value == about(2 / steady_rate));
  CHECK(any_contains(texts_of(result.warnings), "throttled"));
}

TEST_CASE("the variant that is held is the fastest") {
  FakeAdapter adapter;
  adapter.max_arithmetic_lanes = 4;
  adapter.speed = [](const gpu::KernelSpec& spec) {
    return std::get<ArithmeticKernel>(spec).lanes == 2 ? 1 : 0.5;
  };
  const Result result = run(adapter, "compute.fp32", 1).results.back();
  CHECK(result.id.variant == "sustained");
  CHECK(result.shape.starts_with("float2 "));
  CHECK(result.value == about(FakeAdapter::operations_per_second, 1e-3));
}

TEST_CASE("a test that failed is not held") {
  FakeAdapter adapter;
  adapter.fault = Fault::skips_launches;
  const Result result = run(adapter, "compute.fp32", 1).results.back();
  CHECK(result.status == ResultStatus::skipped);
  CHECK(result.timeline.empty());
}

}  // namespace clpeak::test
