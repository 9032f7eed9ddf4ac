#include <nlohmann/json.hpp>
#include <set>

#include "benchmarks/gpu/bench.hpp"
#include "core/catalogue.hpp"
#include "core/text.hpp"
#include "report/json.hpp"
#include "report/upstream_names.hpp"
#include "runner/backends.hpp"
#include "support/checks.hpp"
#include "support/fake_gpu.hpp"
#include "support/recording_monitor.hpp"

namespace clpeak::test {
namespace {

std::string key_of(std::string_view backend, const RowId& id) {
  const UpstreamRow row = upstream_row(backend, id);
  return join({row.category, row.test, row.metric, row.unit}, "/");
}

void check_keys_are_distinct(std::string_view backend, const Target& target) {
  RecordingMonitor monitor;
  const std::unique_ptr<Bench> bench = target.make_bench(monitor);
  std::set<std::string> keys;
  for (const clpeak_test& test : catalogue()) {
    for (const Row& row : bench->plan(test.name)) {
      const std::string key = key_of(backend, row.id);
      CHECK_MESSAGE(keys.insert(key).second, key);
    }
  }
  CHECK_FALSE(keys.empty());
}

std::string sample_document() {
  const Result measured{.id = {"compute.fp32", "float"},
                        .value = 6.6e13,
                        .verified = true,
                        .samples = 5,
                        .ceiling = 6.69e13};
  const Result failed =
      without_value({"compute.fp64", "double"}, ResultStatus::error, "a \"b\"\nc", Cause::crash);
  const DeviceInfo device{.backend = "cuda", .index = 1, .name = "GPU \xff"};
  return report_json({.inventory = {{{"cuda", {device}}}, {device}},
                      .entries = {{0, measured}, {0, failed}},
                      .elapsed_seconds = 2.5});
}

}  // namespace

TEST_CASE("rows that upstream has carry its names") {
  CHECK(key_of("cuda", {"compute.fp32", "float"}) ==
        "fp_compute/single_precision_compute/float/gflops");
  CHECK(key_of("opencl", {"compute.fp16", "half16_ptx"}) ==
        "fp_compute/half_precision_compute/half16/gflops");
  CHECK(key_of("vulkan", {"compute.int32", "int4"}) == "int_compute/integer_compute/int4/gops");
  CHECK(key_of("opencl", {"bandwidth.global.read", "uint8"}) ==
        "bandwidth/global_memory_bandwidth/float8/gbps");
  CHECK(key_of("cpu", {"bandwidth.global.triad", "avx2_mt"}) ==
        "bandwidth/global_memory_bandwidth/triad/gbps");
}

TEST_CASE("no two rows of a device share upstream's key") {
  const auto adapter = std::make_shared<FakeAdapter>();
  adapter->max_arithmetic_lanes = 16;
  adapter->max_access_lanes = 16;
  check_keys_are_distinct("opencl", gpu_target(adapter));
  if (!why_not_built("cpu")) {
    RecordingMonitor monitor;
    check_keys_are_distinct("cpu", find_targets("cpu", monitor).at(0));
  }
}

TEST_CASE("a measured entry has a value and no status; any other, a reason and no value") {
  const auto document = nlohmann::json::parse(sample_document());
  CHECK(document.value("format_version", 0) == 2);
  CHECK(document.value("elapsed_seconds", 0.0) == 2.5);

  const auto& measured = document.at("entries").at(0);
  CHECK(measured.value("backend", "") == "CUDA");
  CHECK(measured.value("selector", "") == "cuda:1");
  CHECK(measured.value("id", "") == "compute.fp32");
  CHECK(measured.value("value", 0.0) == 66000);
  CHECK(measured.value("ceiling", 0.0) == 66900);
  CHECK(measured.value("verified", false));
  CHECK_FALSE(measured.contains("status"));
  CHECK_FALSE(measured.contains("clock_mhz"));

  const auto& failed = document.at("entries").at(1);
  CHECK(failed.value("status", "") == "error");
  CHECK(failed.value("cause", "") == "crash");
  CHECK(failed.value("reason", "") == "a \"b\"\nc");
  CHECK_FALSE(failed.contains("value"));
}

TEST_CASE("each entry is compact and on a line of its own, as upstream reads by lines") {
  const std::vector<std::string> lines = split(sample_document(), '\n');
  REQUIRE(lines.size() == 4);
  CHECK(lines[1].starts_with(R"({"backend":"CUDA",)"));
  CHECK(lines[2].starts_with(R"({"backend":"CUDA",)"));
}

TEST_CASE("documents with no items are valid") {
  CHECK(nlohmann::json::parse(report_json({})).at("entries").empty());
  CHECK(nlohmann::json::parse(inventory_json({})).at("devices").empty());
}

}  // namespace clpeak::test
