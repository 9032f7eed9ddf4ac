// The profile cache's files, and how readings replace each other.
#include "benchmarks/gpu/bench.hpp"
#include "os/files.hpp"
#include "profile/cache.hpp"
#include "support/checks.hpp"
#include "support/fake_gpu.hpp"

namespace clpeak::test {
namespace {

BackendRecord with_fp32(const Reading& reading, const char* driver = "1.0") {
  return {.listing = {"cpu", {{.type = DeviceType::cpu, .backend = "cpu", .driver = driver}}},
          .readings = {{{"fp32", reading}}}};
}

Reading after(const Reading& older, const Reading& newer) {
  BackendRecord record = with_fp32(newer);
  merge_older(record, with_fp32(older));
  return record.readings[0].at("fp32");
}

}  // namespace

TEST_CASE("a file of format version 1 keeps opening") {
  const std::string text = os::read_file(CLPEAK_TEST_DATA "/profile-v1.json").value_or("");
  const BackendRecord record =
      decode_record(text, "cpu", "69f8410ad29d5179").value_or(BackendRecord());
  REQUIRE(record.listing.devices.size() == 1);
  CHECK(record.listing.devices[0].name == "AMD EPYC");
  CHECK(record.listing.devices[0].last_level_cache_bytes == 32 * MiB);
  CHECK(record.readings[0].at("fp32").value == about(194057079576.3267));
  CHECK_FALSE(decode_record(text, "cpu", "0123456789abcdef").has_value());
  CHECK_FALSE(decode_record(text, "cuda", "69f8410ad29d5179").has_value());
}

TEST_CASE("no change of one byte of a file is taken for a record") {
  const std::string good = encode_record(with_fp32({.value = 1e9}), "key");
  CHECK(decode_record(good, "cpu", "key").has_value());
  size_t accepted = 0;
  for (size_t place = 0; place < good.size(); ++place) {
    std::string bad = good;
    bad[place] ^= 1;
    accepted += decode_record(bad, "cpu", "key").has_value() ? 1 : 0;
  }
  CHECK(accepted == 0);
}

TEST_CASE("a record that contradicts itself is refused, whatever its checksum") {
  BackendRecord record = with_fp32({.value = 1e9});
  record.listing.devices[0].index = 7;
  CHECK_FALSE(decode_record(encode_record(record, "key"), "cpu", "key").has_value());
  record = with_fp32({.value = -1});
  CHECK_FALSE(decode_record(encode_record(record, "key"), "cpu", "key").has_value());
}

TEST_CASE("of two provisional readings the better stays, and only repeated doubts settle it") {
  const Reading busy{.value = 5, .provisional = true};
  const Reading doubted{.value = 4, .provisional = true, .doubts = 1};
  CHECK(after(busy, {.value = 3, .provisional = true}).value == 5);
  CHECK(after(after(after(busy, busy), busy), busy).provisional);
  CHECK(after(doubted, doubted).provisional);
  CHECK_FALSE(after(after(doubted, doubted), doubted).provisional);
}

TEST_CASE("readings from another driver are dropped") {
  BackendRecord record = with_fp32({.value = 3, .provisional = true}, "2.0");
  merge_older(record, with_fp32({.value = 5}));
  CHECK(record.readings[0].at("fp32").value == 3);
}

TEST_CASE("a wide spread, or CPUs far below their ceiling, make a reading provisional") {
  const auto is_provisional = [](const Result& result) {
    return reading_of(result, is_far_below_its_ceiling(result), 0).value_or(Reading()).provisional;
  };
  CHECK_FALSE(is_provisional({.id = {.threads = 2}, .value = 95, .spread = 0.03, .ceiling = 100}));
  CHECK(is_provisional({.id = {.threads = 2}, .value = 95, .spread = 0.3, .ceiling = 100}));
  CHECK(is_provisional({.id = {.threads = 2}, .value = 50, .ceiling = 100}));
}

TEST_CASE("a GPU's quick form checks one variant of each test, and finds the same rates") {
  RecordingMonitor monitor;
  run_job(gpu_target(std::make_shared<FakeAdapter>()),
          {.tests = {"compute.fp32", "bandwidth.global.read"}, .quick = true}, monitor);
  REQUIRE(monitor.results.size() == 2);
  CHECK(monitor.results[0].value == about(FakeAdapter::operations_per_second, 0.02));
  CHECK(monitor.results[1].value == about(FakeAdapter::bytes_per_second, 0.02));
  CHECK(monitor.results[1].verified);
}

TEST_CASE("a quick form fills wide registers for arithmetic, and reads four words at a time") {
  const auto adapter = std::make_shared<FakeAdapter>();
  adapter->info.vector_bytes = 64;
  adapter->max_arithmetic_lanes = adapter->max_access_lanes = 16;
  RecordingMonitor monitor;
  const auto bench = gpu_target(adapter).make_bench({.quick = true}, monitor);
  CHECK(bench->plan("compute.fp32").at(0).id.variant == "float16");
  CHECK(bench->plan("bandwidth.global.read").at(0).id.variant == "uint4");
}

}  // namespace clpeak::test
