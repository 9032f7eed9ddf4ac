#include "benchmarks/sampling/sampler.hpp"

#include "benchmarks/sampling/company.hpp"
#include "benchmarks/sampling/measure_row.hpp"
#include "support/checks.hpp"
#include "support/recording_monitor.hpp"
#include "support/scripted_workload.hpp"
#include "support/statistics.hpp"

namespace clpeak::test {
namespace {

constexpr double rate = 1e6;

Measurement measure(ScriptedWorkload& workload, const SamplingPolicy& policy = {}) {
  RecordingMonitor monitor;
  return Sampler(workload, policy, monitor).measure();
}

// Batches take these multiples of their due time, in turn.
ScriptedWorkload::Script cycling(const std::vector<double>& slowdowns) {
  return [slowdowns, turn = size_t{0}](double units, Seconds /*now*/) mutable {
    return Timing{Seconds(units / rate * slowdowns[turn++ % slowdowns.size()])};
  };
}

Measurement with_device_timer(double factor) {
  ScriptedWorkload workload([factor](double units, Seconds /*now*/) {
    return Timing{Seconds(units / rate) + 20us, Seconds(units / rate * factor)};
  });
  return measure(workload);
}

Shape shape(const char* name, double units_per_second, Cause fails_with = Cause::none) {
  return {name, [=] {
            auto workload = std::make_unique<ScriptedWorkload>([=](double units, Seconds /*now*/) {
              return Timing{.host = Seconds(units / units_per_second), .clock_hz = 1e9};
            });
            workload->on_verify = [=] {
              if (fails_with != Cause::none) {
                throw Failure(fails_with, name);
              }
            };
            return workload;
          }};
}

Result race(std::vector<Shape> shapes, Ceiling ceiling = {}) {
  RecordingMonitor monitor;
  return measure_row({.id = {"compute.fp32"}, .shapes = std::move(shapes), .ceiling = ceiling}, {},
                     monitor)
      .result;
}

}  // namespace

TEST_CASE("quantiles interpolate, and the spread ignores an outlier") {
  CHECK(median({3, 1, 2}) == 2);
  CHECK(median({4, 1, 3, 2}) == 2.5);
  CHECK(quantile({10, 30, 20}, 0.75) == 25);
  CHECK(quantile({10, 30, 20}, 1) == 30);
  CHECK(quantile({7}, 0.95) == 7);
  CHECK(relative_spread({99, 100, 101, 102, 1}) == about(0.01));
}

TEST_CASE("batches grow from one unit, and a steady device stops at the fewest samples") {
  ScriptedWorkload workload(steady(rate));
  const SamplingPolicy policy;
  const Measurement measured = measure(workload, policy);
  CHECK(workload.batches.front() == 1);
  CHECK(workload.longest >= policy.batch);
  CHECK(workload.now < policy.budget);
  CHECK(measured.work_per_second == about(rate));
  CHECK(measured.samples == policy.min_samples);
  CHECK(measured.warnings.empty());
}

TEST_CASE("no launch nears a watchdog, whatever the device's speed and the time scale") {
  for (const double speed : {rate * 1000, rate, rate / 1000, 30.0}) {
    for (const double scale : {0.01, 1.0, 1000.0}) {
      CAPTURE(speed);
      CAPTURE(scale);
      ScriptedWorkload workload(steady(speed, 5us));
      CHECK(measure(workload, SamplingPolicy{}.scaled(scale)).work_per_second ==
            about(speed, 0.02));
      CHECK(workload.longest < 100ms);
    }
  }
}

TEST_CASE("a noisy device is sampled to the end of the budget, and called noisy") {
  ScriptedWorkload workload(cycling({1, 1.2, 1.4, 1.1, 1.3}));
  const SamplingPolicy policy{.budget = 200ms};
  const Measurement measured = measure(workload, policy);
  CHECK(workload.now >= policy.budget);
  CHECK(workload.now < 1.2 * policy.budget);
  CHECK(measured.work_per_second == about(rate / 1.2));
  CHECK(any_contains(texts_of(measured.warnings), "noisy"));
}

TEST_CASE("a high quantile sees past neighbours who slow most samples down") {
  ScriptedWorkload workload(cycling({1, 1.3, 1.5}));
  const SamplingPolicy policy{.budget = 1s, .min_samples = 30, .quantile = 0.9};
  CHECK(measure(workload, policy).work_per_second == about(rate));
}

TEST_CASE("batches outgrow a fixed overhead that is longer than the batch aimed at") {
  ScriptedWorkload workload(steady(rate, 3ms));
  CHECK(measure(workload).work_per_second > 0.89 * rate);
  CHECK(workload.longest < 100ms);
}

TEST_CASE("batches stay within the workload's limit") {
  ScriptedWorkload workload(steady(rate));
  workload.unit_limit = 100;
  measure(workload);
  CHECK(std::ranges::max(workload.batches) == 100);
}

TEST_CASE("time that does not grow with the work gives no number") {
  ScriptedWorkload workload([](double /*units*/, Seconds /*now*/) { return Timing{50us}; });
  CHECK_THROWS_WITH_AS(measure(workload), doctest::Contains("does not grow"), Failure);
}

TEST_CASE("a launch cost that jumps while the batch is sized causes no error") {
  // Its doubling from the first launch to the second looks like work.
  ScriptedWorkload workload([](double units, Seconds now) {
    const Seconds work(units / rate);
    return Timing{work + (now == 0s ? 1500us : 3ms)};
  });
  CHECK(measure(workload).work_per_second > 0.89 * rate);
  CHECK(workload.longest < 100ms);
}

TEST_CASE("a time that stays level however often the batch is sized gives no number") {
  ScriptedWorkload workload(
      [](double units, Seconds /*now*/) { return Timing{units == 1 ? 100us : 2300us}; });
  CHECK_THROWS_WITH_AS(measure(workload), doctest::Contains("does not grow"), Failure);
  CHECK(std::ranges::count(workload.batches, 1) == 3);
}

TEST_CASE("neighbours that come after the last sample cause no error") {
  // One halves the speed; the other makes every short batch wait for a time slice.
  for (const auto& disturbed : {steady(rate / 2), steady(rate, 12ms)}) {
    ScriptedWorkload workload(steady(rate));
    RecordingMonitor monitor;
    Sampler sampler(workload, {.min_samples = 2}, monitor);
    REQUIRE(sampler.estimate().samples == 2);
    workload.script = disturbed;
    CHECK(sampler.measure().work_per_second == about(rate));
  }
}

TEST_CASE("a sane device timer leaves the launch cost out") {
  const Measurement measured = with_device_timer(1);
  CHECK(measured.work_per_second == about(rate));
  CHECK(measured.warnings.empty());
}

TEST_CASE("the host clock wins over a zero, reversed or scaled device timer, and says so") {
  for (const double factor : {0.0, -1.0, 1 / 83.3, 0.5, 0.9, 1.1, 1000.0}) {
    CAPTURE(factor);
    const Measurement measured = with_device_timer(factor);
    CHECK(measured.work_per_second == about(rate, 0.02));
    CHECK(any_contains(texts_of(measured.warnings), "host_clock: "));
  }
}

TEST_CASE("a cancelled sampler launches nothing") {
  ScriptedWorkload workload(steady(rate));
  RecordingMonitor monitor;
  monitor.cancelled = true;
  CHECK_THROWS_AS(Sampler(workload, {}, monitor).measure(), Cancelled);
  CHECK(workload.batches.empty());
}

TEST_CASE("the warm-up lasts until the rate levels off") {
  const auto time_taken = [](Seconds ramp) {
    ScriptedWorkload workload([ramp](double units, Seconds now) {
      return Timing{Seconds(units / rate / std::min(0.3 + 0.7 * (now / ramp), 1.0))};
    });
    RecordingMonitor monitor;
    warm_up(workload, monitor);
    return workload.now.count();
  };
  CHECK(time_taken(1ns) < 0.1);
  CHECK(time_taken(440ms) >= 0.44);
  CHECK(time_taken(3s) < 1.2);
}

TEST_CASE("the fastest shape wins a row's race") {
  const Result result = race({shape("a", rate), shape("b", 3 * rate), shape("c", 2 * rate)});
  CHECK(result.shape == "b");
  CHECK(result.value == about(3 * rate));
  CHECK(result.verified);
  CHECK(result.warnings.empty());
}

TEST_CASE("on a steady device one batch tells a shape's place, unless it may have met a hiccup") {
  const auto long_batches = [](double share_of_the_leader, double slowdown_of_the_first) {
    int count = 0;
    ScriptedWorkload workload([&](double units, Seconds /*now*/) {
      const Seconds time(units / rate);
      const bool is_first = time >= 2ms && ++count == 1;
      return Timing{.host = time * (is_first ? slowdown_of_the_first : 1), .is_watched = true};
    });
    RecordingMonitor monitor;
    Sampler(workload, {.is_steady = true}, monitor).estimate(rate / share_of_the_leader);
    return count;
  };
  CHECK(long_batches(0.5, 1) == 1);
  CHECK(long_batches(1, 1) == 1);
  CHECK(long_batches(1.2, 1) == 2);
  CHECK(long_batches(0.95, 1) == 2);
  CHECK(long_batches(1.2, 1.5) == 3);
}

TEST_CASE("on a steady device one slow batch does not cost the best shape its race") {
  const auto racer = [](const char* name, double speed, double slowdown_of_the_first) {
    const auto create = [=] {
      return std::make_unique<ScriptedWorkload>([=, count = 0](double units, Seconds) mutable {
        const Seconds time(units / rate / speed);
        const bool is_first = time >= 2ms && ++count == 1;
        return Timing{.host = time * (is_first ? slowdown_of_the_first : 1), .is_watched = true};
      });
    };
    return Shape{name, create};
  };
  const Shape best = racer("best", 1, 1.055);
  const Shape close = racer("close", 0.98, 1);
  const Shape poor = racer("poor", 0.55, 1);
  for (const std::vector<Shape>& shapes :
       {std::vector{poor, best, close}, std::vector{close, best}, std::vector{best, close}}) {
    RecordingMonitor monitor;
    const Row row{
        .id = {"compute.fp32"}, .shapes = shapes, .policy = {.min_samples = 3, .is_steady = true}};
    CHECK(measure_row(row, {}, monitor).result.shape == "best");
  }
}

TEST_CASE("a batch that keeps the pace of a shorter one needs no other proof of its work") {
  ScriptedWorkload honest(steady(rate));
  measure(honest);
  CHECK(std::ranges::is_sorted(honest.batches));

  ScriptedWorkload uneven([](double units, Seconds /*now*/) {
    return Timing{Seconds(units / rate * (units > 1024 ? 1.1 : 1))};
  });
  measure(uneven);
  CHECK_FALSE(std::ranges::is_sorted(uneven.batches));
}

TEST_CASE("on a steady device, stopwatches that read low do not lower the clock") {
  ScriptedWorkload workload([turn = 0](double units, Seconds /*now*/) mutable {
    return Timing{.host = Seconds(units / rate), .clock_hz = ++turn % 3 == 0 ? 1.98e9 : 1.9e9};
  });
  CHECK(measure(workload, {.min_samples = 3, .is_steady = true}).clock_hz == 1.98e9);
}

TEST_CASE("a CPU's warm-up goes on while its clock rises, and not for a neighbour's pause") {
  const auto time_taken = [](bool clock_rises, Seconds window = warm_up_window) {
    ScriptedWorkload workload([=](double units, Seconds now) {
      const double speed = std::min(0.5 + now / 100ms, 1.0);
      return Timing{.host = Seconds(units / rate / speed),
                    .clock_hz = 1e9 * (clock_rises ? speed : 1)};
    });
    RecordingMonitor monitor;
    return warm_up(workload, monitor, {.window = window, .goes_by_the_clock = true});
  };
  CHECK(time_taken(true) > 100ms);
  CHECK(time_taken(true, 2ms) > 50ms);
  CHECK(time_taken(false) < 50ms);
}

TEST_CASE("a shape with a wrong answer cannot win, and leaves a warning") {
  const Result result = race({shape("bad", 9 * rate, Cause::wrong_answer), shape("good", rate)});
  CHECK(result.value == about(rate));
  CHECK(any_contains(texts_of(result.warnings), "shape_failed: bad"));
}

TEST_CASE("a row fails if every shape does, or if one loses the device") {
  CHECK_THROWS_WITH_AS(race({shape("a", rate, Cause::build), shape("b", rate, Cause::driver)}), "a",
                       Failure);
  CHECK_THROWS_WITH_AS(race({shape("a", rate), shape("b", rate, Cause::device_lost)}), "b",
                       Failure);
}

TEST_CASE("the ceiling follows the clock seen, warns above 102% and never feeds the value") {
  const Ceiling ceiling{.work_per_cycle = rate / 1e9};
  const Result within = race({shape("a", 1.015 * rate)}, ceiling);
  CHECK(within.clock_mhz == about(1000));
  CHECK(within.ceiling == about(rate));
  CHECK(within.warnings.empty());
  const Result above = race({shape("a", 1.025 * rate)}, ceiling);
  CHECK(above.value == about(1.025 * rate));
  CHECK(any_contains(texts_of(above.warnings), "above_ceiling: "));
}

TEST_CASE("a value far above a sure ceiling is withheld, and one above a CPU's disproves that") {
  CHECK_THROWS_WITH_AS(race({shape("a", 2 * rate)}, {.work_per_second = rate}),
                       doctest::Contains("200%"), Skipped);
  // No misread clock can excuse a rate above the memory's pins.
  CHECK_THROWS_AS(race({shape("a", 1.05 * rate)}, {.work_per_second = rate}), Skipped);
  const Result misnamed =
      race({shape("a", 2 * rate)}, {.work_per_cycle = rate / 1e9, .may_be_too_low = true});
  CHECK(misnamed.value == about(2 * rate));
  CHECK(misnamed.ceiling == 0);
}

TEST_CASE("a shape that other work held back gets a second turn, or the row says busy") {
  const auto held_back_until = [](Seconds end) {
    return Shape{"fast", [end] {
                   return std::make_unique<ScriptedWorkload>([end](double units, Seconds now) {
                     const Seconds work(units / rate / 2);
                     const Seconds lost = now < end ? 3 * work : 0s;
                     return Timing{.host = work + lost, .interrupted = lost};
                   });
                 }};
  };
  CHECK(race({shape("slow", rate), held_back_until(6ms)}).shape == "fast");
  const Result unfair = race({shape("slow", rate), held_back_until(1h)});
  CHECK(unfair.shape == "slow");
  CHECK(has_warning(unfair.warnings, WarningTag::busy));
}

TEST_CASE("a profile at the lowest priority settles for a few samples, and still has a value") {
  ScriptedWorkload starved([](double units, Seconds /*now*/) {
    return Timing{.host = Seconds(units / rate), .kept_waiting = 200ms};
  });
  const Measurement measured = measure(starved, {.min_samples = 50, .settles_when_busy = true});
  CHECK(measured.work_per_second == about(rate));
  CHECK(measured.company == Company::other_work);
  CHECK(starved.batches.size() < 10);
}

TEST_CASE("a baseline is taken off the time of a batch, but not off the budget") {
  const auto with_baseline = [](double share) {
    return ScriptedWorkload([share](double units, Seconds /*now*/) {
      const Seconds time(units / rate);
      return Timing{.host = time, .clock_hz = 1e9}.beyond(share * time);
    });
  };
  ScriptedWorkload plain = with_baseline(0);
  ScriptedWorkload mostly_baseline = with_baseline(0.75);
  CHECK(measure(plain).work_per_second == about(rate));
  const Measurement beyond = measure(mostly_baseline);
  CHECK(beyond.work_per_second == about(4 * rate));
  CHECK(beyond.clock_hz == 1e9);
  CHECK(mostly_baseline.batches == plain.batches);

  for (const double share : {1.0, 1.1}) {
    ScriptedWorkload noisy = with_baseline(share);
    const Measurement measured = measure(noisy);
    CHECK(measured.work_per_second == about(1000 * rate));
    CHECK(measured.is_lost_in_noise);
  }
  CHECK_FALSE(beyond.is_lost_in_noise);
}

TEST_CASE("threads that wait longer than they work make the row say that the machine is busy") {
  const auto waiting = [](double share, bool grows) {
    return ScriptedWorkload([=](double units, Seconds /*now*/) {
      const Seconds time(grows ? units / rate : 1e-3);
      return Timing{.host = time, .kept_waiting = share * time};
    });
  };
  ScriptedWorkload briefly = waiting(0.5, true);
  ScriptedWorkload mostly = waiting(2, true);
  CHECK(measure(briefly).warnings.empty());
  CHECK(has_warning(measure(mostly).warnings, WarningTag::busy));

  // Turns of the scheduler hide the work, which is no fault of the kernel's.
  ScriptedWorkload hidden = waiting(2, false);
  CHECK_THROWS_AS(measure(hidden), Skipped);
}

TEST_CASE("interruptions make a row say that the machine is busy if they lower its value") {
  const auto warnings_when = [](double share, int spared_of_ten) {
    ScriptedWorkload workload([=, batch = 0](double units, Seconds /*now*/) mutable {
      const Seconds work(units / rate);
      const Seconds lost = ++batch % 10 < spared_of_ten ? 0s : share * work;
      return Timing{.host = work + lost, .interrupted = lost};
    });
    const Measurement measured = measure(workload, {.min_samples = 30});
    CHECK((has_warning(measured.warnings, WarningTag::busy) ||
           measured.work_per_second > 0.95 * rate));
    return measured.warnings;
  };
  CHECK(has_warning(warnings_when(0.2, 0), WarningTag::busy));
  CHECK(has_warning(warnings_when(0.2, 2), WarningTag::busy));
  CHECK_FALSE(has_warning(warnings_when(1, 4), WarningTag::busy));
  CHECK_FALSE(has_warning(warnings_when(0.05, 0), WarningTag::busy));
}

TEST_CASE("a caller's limit shortens the sampling, and never lengthens it") {
  const auto time_taken = [](double max_seconds) {
    ScriptedWorkload workload(cycling({1, 1.1, 1.2, 1.3, 1.4}));
    RecordingMonitor monitor;
    Sampler sampler(workload, SamplingPolicy().under({.max_sampling_seconds = max_seconds}),
                    monitor);
    sampler.measure();
    return sampler.sampled_time().count();
  };
  CHECK(time_taken(0.01) < 0.011);
  CHECK(time_taken(0) >= 0.04);
  CHECK(time_taken(100) == time_taken(0));
}

TEST_CASE("a fixed number of samples follows the untimed batches, whatever the limit") {
  const auto batches_for = [](uint32_t samples, int32_t untimed) {
    int batches = 0;
    ScriptedWorkload workload([&batches](double units, Seconds /*now*/) {
      ++batches;
      return Timing{Seconds(units / rate)};
    });
    CHECK(measure(workload, SamplingPolicy().under({.max_sampling_seconds = 0.001,
                                                    .samples = samples,
                                                    .warm_up_batches = untimed}))
              .samples == samples);
    return batches;
  };
  CHECK(batches_for(200, 0) - batches_for(1, 0) == 199);
  CHECK(batches_for(1, 7) - batches_for(1, CLPEAK_NO_WARM_UP) == 7);
}

TEST_CASE("noise in batches that do nothing does not pass for growth") {
  ScriptedWorkload workload([turn = 0](double /*units*/, Seconds /*now*/) mutable {
    return Timing{++turn % 5 == 0 ? 10us : 20us};
  });
  CHECK_THROWS_WITH(measure(workload), doctest::Contains("about as long as one"));
}

}  // namespace clpeak::test
