// A GPU that other processes use too, in simulated time.
#include "benchmarks/catalogue.hpp"
#include "benchmarks/gpu/bench.hpp"
#include "benchmarks/sampling/company.hpp"
#include "benchmarks/sampling/held_up_threads.hpp"
#include "support/checks.hpp"
#include "support/fake_gpu.hpp"

namespace clpeak::test {
namespace {

constexpr const char* rates = "compute.fp32,bandwidth.global.read";

// Unlike `run`, it keeps the length of batches, which decides what a turn does to them.
std::vector<Result> measured(const FakeAdapter& adapter, const char* tests, bool quick = false) {
  RecordingMonitor monitor;
  carry_out(found_gpu(std::make_shared<FakeAdapter>(adapter)),
            {.tests = select_tests(tests), .quick = quick}, monitor);
  REQUIRE_FALSE(monitor.results.empty());
  return monitor.results;
}

FakeAdapter card_with_turns() {
  FakeAdapter adapter;
  adapter.info.vendor = "NVIDIA";
  adapter.max_access_lanes = 1;
  return adapter;
}

double true_rate_of(const Result& row) {
  return row.id.test == "compute.fp32" ? FakeAdapter::operations_per_second
                                       : FakeAdapter::bytes_per_second;
}

}  // namespace

TEST_CASE("beside another process, rates are still true, and rows say that the card was busy") {
  for (const Seconds turn : {Seconds(270us), Seconds(2400us), Seconds(10ms)}) {
    for (const bool quick : {false, true}) {
      FakeAdapter adapter = card_with_turns();
      adapter.others_turn = [turn] { return turn; };
      for (const Result& row : measured(adapter, rates, quick)) {
        INFO(row.id.test, " with turns of ", turn.count(), ": ", row.reason);
        CHECK(row.value == about(true_rate_of(row), 0.02));
        CHECK(row.warnings == std::vector{busy_warning()});
        CHECK(row.company == Company::other_work);
      }
    }
  }
}

TEST_CASE("turns are seen on a card of any vendor, also where no launch is preempted") {
  for (const bool preempts : {false, true}) {
    FakeAdapter adapter;
    adapter.others_turn = [] { return Seconds(400us); };
    adapter.preempts = preempts;
    for (const Result& row : measured(adapter, rates, true)) {
      CHECK(row.value == about(true_rate_of(row), 0.02));
      CHECK(row.company == Company::other_work);
    }
  }
}

TEST_CASE("one launch that finds the card free, or waits for very long, costs no true rate") {
  for (const Seconds odd_turn : {Seconds(0ms), Seconds(60ms)}) {
    for (int odd_launch = 1; odd_launch <= 20; ++odd_launch) {
      FakeAdapter adapter = card_with_turns();
      adapter.others_turn = [=, count = std::make_shared<int>()] {
        return ++*count == odd_launch ? odd_turn : Seconds(5ms);
      };
      INFO("launch ", odd_launch, " waits for ", odd_turn.count());
      CHECK(measured(adapter, "compute.fp32", true).front().value ==
            about(FakeAdapter::operations_per_second, 0.02));
    }
  }
}

TEST_CASE("a row whose own batches happen never to wait still says that the card was busy") {
  FakeAdapter adapter = card_with_turns();
  const auto is_lucky = std::make_shared<bool>(false);
  adapter.speed = [is_lucky](const gpu::KernelSpec& spec) {
    *is_lucky = gpu::name_of(spec).starts_with("arithmetic_fp64");
    return 1.0;
  };
  adapter.others_turn = [is_lucky] { return Seconds(*is_lucky ? 0us : 2400us); };
  CHECK(has_warning(measured(adapter, "compute.fp64").front().warnings, WarningTag::busy));
}

TEST_CASE("rows whose launches all stay within our own turn still say that the card was busy") {
  FakeAdapter adapter = card_with_turns();
  adapter.max_arithmetic_lanes = 16;
  const auto has_begun = std::make_shared<bool>(false);
  adapter.speed = [has_begun](const gpu::KernelSpec& spec) {
    *has_begun = *has_begun || gpu::name_of(spec).starts_with("arithmetic_fp64");
    return 1.0;
  };
  adapter.others_turn = [] { return Seconds(2400us); };
  adapter.keeps_its_turn = [has_begun] { return *has_begun; };
  for (const Result& row : measured(adapter, "compute.fp64")) {
    CHECK(has_warning(row.warnings, WarningTag::busy));
  }
}

TEST_CASE("rows that the host times cannot leave other work out, and say so") {
  FakeAdapter adapter = card_with_turns();
  adapter.others_turn = [] { return Seconds(2400us); };
  for (const Result& row : measured(adapter, "gemm.fp32,transfer.d2h,latency.launch")) {
    INFO(row.id.test, ": ", row.reason);
    CHECK((has_warning(row.warnings, WarningTag::busy) || contains(row.reason, "other work")));
  }
}

TEST_CASE("a process that comes after the warm-up is seen, and one that leaves is forgotten") {
  for (const bool comes : {true, false}) {
    const auto is_later = std::make_shared<bool>(false);
    FakeAdapter adapter = card_with_turns();
    adapter.on_stream_input = [is_later](auto) { *is_later = true; };
    adapter.others_turn = [=] { return Seconds(*is_later == comes ? 2400us : 0us); };
    const std::vector<Result> rows = measured(adapter, rates);
    CHECK(has_warning(rows.front().warnings, WarningTag::busy) == !comes);
    CHECK(has_warning(rows.back().warnings, WarningTag::busy) == comes);
    CHECK(rows.back().value == about(FakeAdapter::bytes_per_second, 0.02));
  }
}

TEST_CASE("prompt launches prove a card idle only if it runs one process at a time") {
  FakeAdapter adapter = card_with_turns();
  CHECK(measured(adapter, rates, true).back().company == Company::none);
  adapter.info.vendor = "Another";
  CHECK(measured(adapter, rates, true).back().company == Company::unknown);
}

TEST_CASE("a driver that is slow to launch, or a host that hiccups, is not taken for other work") {
  FakeAdapter slow = card_with_turns();
  slow.slow_start = 400us;
  FakeAdapter hiccuping = card_with_turns();
  hiccuping.others_turn = [count = std::make_shared<int>()] {
    return Seconds(++*count % 7 == 0 ? 1ms : 0ms);
  };
  for (const FakeAdapter& adapter : {slow, hiccuping}) {
    for (const Result& row : measured(adapter, rates)) {
      CHECK_FALSE(has_warning(row.warnings, WarningTag::busy));
      CHECK(row.value == about(true_rate_of(row), 0.02));
    }
  }
  CHECK(measured(slow, rates).back().company == Company::unknown);
}

TEST_CASE("on a full card, a row that a cache would lift or small matrices slow has a reason") {
  FakeAdapter adapter;
  adapter.info.last_level_cache_bytes = 2 * MiB;
  adapter.info.max_allocation_bytes = GiB;
  adapter.others_bytes = GiB - 16 * MiB;
  for (const Result& row :
       run(adapter, "bandwidth.global,bandwidth.image,latency.dram,gemm.fp32").results) {
    INFO(row.id.test, ": ", row.reason);
    CHECK(row.status == ResultStatus::skipped);
    CHECK(row.value == 0);
    CHECK(contains(row.reason, "room"));
  }
  CHECK(adapter.memory->most_bytes < 8 * MiB);
}

TEST_CASE("where three arrays do not fit, each test gets the room for those that it needs") {
  FakeAdapter adapter;
  adapter.info.last_level_cache_bytes = MiB;
  adapter.info.max_allocation_bytes = GiB;
  adapter.others_bytes = GiB - 20 * MiB;
  for (const Result& row :
       run(adapter, "bandwidth.global.read,bandwidth.global.write,bandwidth.global.copy").results) {
    CHECK_MESSAGE(row.verified, row.id.test, ": ", row.reason);
  }
  CHECK(adapter.memory->largest_buffer == 8 * MiB);
  CHECK(adapter.memory->most_bytes < 9 * MiB);
}

TEST_CASE("an array is several buffers where the API's largest would fit into the cache") {
  FakeAdapter adapter;
  adapter.info.last_level_cache_bytes = MiB;
  adapter.max_groups = 64;  // so that the fake runs every group, as any may be a witness
  std::vector<const uint32_t*> read;
  adapter.on_stream_input = [&read](std::span<const uint32_t> words) {
    if (std::ranges::count(read, words.data()) == 0) {
      read.push_back(words.data());
    }
  };
  for (const Result& row : run(adapter, "bandwidth.global.read").results) {
    CHECK(row.value == about(FakeAdapter::bytes_per_second, 0.02));
    CHECK(row.warnings.empty());
  }
  CHECK(read.size() == 8);
}

TEST_CASE("a buffer that shrank for a very slow device says that, and not that memory was short") {
  FakeAdapter adapter;
  adapter.info.last_level_cache_bytes = 8 * MiB;
  adapter.info.max_allocation_bytes = GiB;
  adapter.speed = [](auto&) { return 3e-5; };
  const Result row = run(adapter, "bandwidth.global.read").results[0];
  CHECK(row.verified);
  CHECK(any_contains(texts_of(row.warnings), "small_working_set: the device is so slow"));
}

TEST_CASE("work that a CPU's row has met marks later rows of memory, until it leaves") {
  double load = 3;
  LingeringWork work([&] { return load; });
  const auto is_marked = [&](Family family, Company seen = Company::none) {
    Result result;
    result.company = seen;
    work.mark(family, result);
    return has_warning(result.warnings, WarningTag::busy);
  };
  CHECK_FALSE(is_marked(Family::latency));  // the load may be on CPUs that are not ours
  is_marked(Family::compute, Company::other_work);
  CHECK_FALSE(is_marked(Family::compute));
  CHECK(is_marked(Family::latency));
  CHECK(is_marked(Family::transfer));
  load = 0;
  CHECK_FALSE(is_marked(Family::latency));
  load = 3;
  CHECK_FALSE(is_marked(Family::latency));
}

TEST_CASE("a burst on more CPUs than the quota counts at the pace that the quota keeps") {
  const Timing on_sixteen{.host = 10ms, .device = 8ms};
  CHECK(at_the_pace_of(4, 160ms, on_sixteen).host / 1ms == about(40));
  CHECK(at_the_pace_of(4, 160ms, on_sixteen).device.value_or(0s) / 1ms == about(32));
  CHECK(at_the_pace_of(4, 20ms, on_sixteen).host / 1ms == about(10));
}

}  // namespace clpeak::test
