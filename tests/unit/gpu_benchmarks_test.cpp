// The GPU benchmarks, from plan to result, on a device whose true speed and faults are known.
#include <set>

#include "benchmarks/catalogue.hpp"
#include "benchmarks/gpu/gemm.hpp"
#include "benchmarks/gpu/room.hpp"
#include "benchmarks/working_set.hpp"
#include "support/checks.hpp"
#include "support/cpu_only_tests.hpp"
#include "support/fake_gpu.hpp"
#include "support/text.hpp"

namespace clpeak::test {
namespace {

constexpr const char* emulated_tests =
    "compute.fp32,compute.fp16,compute.mixed,compute.int64,compute.int8_dot,bandwidth";

}  // namespace

TEST_CASE("the work that is counted is the work that the device did") {
  for (const std::string& test : select_tests(for_a_gpu(emulated_tests))) {
    for (const Result& result : run({}, test).results) {
      INFO(test, " ", result.id.variant, " ", result.reason);
      CHECK(result.verified);
      CHECK(result.value == about(test.starts_with("compute") ? FakeAdapter::operations_per_second
                                                              : FakeAdapter::bytes_per_second,
                                  1e-3));
    }
  }
}

TEST_CASE("a latency is the time of one load or one launch") {
  for (const Result& result : run({}, for_a_gpu("latency")).results) {
    INFO(result.id.test, " ", result.reason);
    const bool launches = result.id.test.starts_with("latency.launch");
    CHECK(result.value ==
          about(launches ? FakeAdapter::seconds_per_launch : FakeAdapter::seconds_per_load, 1e-3));
  }
}

TEST_CASE("a device that flips a byte or skips work gives wrong_answer and no number") {
  for (const Fault fault :
       {Fault::flips_a_byte, Fault::skips_launches, Fault::cuts_long_loops_short}) {
    FakeAdapter adapter;
    adapter.fault = fault;
    const bool needs_a_loop = fault == Fault::cuts_long_loops_short;
    for (const std::string& test : select_tests(
             needs_a_loop ? "compute.fp32,matrix.fp16,bandwidth.local"
                          : for_a_gpu(formatted("{},matrix.fp16,latency", emulated_tests)))) {
      for (const Result& result : run(adapter, test).results) {
        INFO("fault ", static_cast<int>(fault), ": ", test, " ", result.id.variant);
        CHECK(result.cause == Cause::wrong_answer);
        CHECK(result.value == 0);
        CHECK_FALSE(result.verified);
      }
    }
  }
}

TEST_CASE("a device that runs one multiply-add shape at half rate still shows its peak") {
  for (const Recurrence slow : {Recurrence::coupled, Recurrence::independent}) {
    FakeAdapter adapter;
    adapter.speed = [slow](const gpu::KernelSpec& spec) {
      const auto* arithmetic = std::get_if<ArithmeticKernel>(&spec);
      return arithmetic != nullptr && arithmetic->recurrence == slow ? 0.5 : 1;
    };
    const RecordingMonitor monitor = run(adapter, "compute.fp32");
    CHECK(monitor.results[0].value == about(FakeAdapter::operations_per_second, 1e-3));
    CHECK(any_contains(monitor.logged, std::string("shape ") + name_of(slow)));
  }
}

TEST_CASE("a device that dislikes one access pattern still shows its peak") {
  for (const Walk slow : {Walk::strided, Walk::blocked}) {
    FakeAdapter adapter;
    adapter.speed = [slow](const gpu::KernelSpec& spec) {
      const auto* stream = std::get_if<StreamKernel>(&spec);
      return stream != nullptr && stream->walk == slow ? 0.5 : 1;
    };
    CHECK(run(adapter, "bandwidth.global.read").results.back().value ==
          about(FakeAdapter::bytes_per_second, 1e-3));
  }
}

TEST_CASE("a card that is fastest with little for each work-item shows that rate") {
  FakeAdapter adapter;
  adapter.speed = [](const gpu::KernelSpec& spec) {
    const auto* stream = std::get_if<StreamKernel>(&spec);
    return stream != nullptr && stream->words_per_item() > 4 ? 0.5 : 1;
  };
  for (const Result& result : run(adapter, "bandwidth.global").results) {
    CAPTURE(result.id.test);
    CHECK(result.value == about(FakeAdapter::bytes_per_second, 1e-3));
  }
}

TEST_CASE("a driver that pays for each chain of dot products gets fewer") {
  FakeAdapter adapter;
  adapter.pays_for_dot_chains = true;
  adapter.speed = [](const gpu::KernelSpec& spec) {
    const auto* kernel = std::get_if<ArithmeticKernel>(&spec);
    return kernel != nullptr && kernel->values() > 8 ? 0.5 : 1;
  };
  CHECK(run(adapter, "compute.int8_dot").results[0].value ==
        about(FakeAdapter::operations_per_second, 1e-3));
}

TEST_CASE("a large card's GEMM of 8-bit inputs has longer sums, and twice the work") {
  const DeviceInfo card{
      .type = DeviceType::discrete_gpu, .compute_units = 132, .max_allocation_bytes = 4 * GiB};
  const auto sides = [&](DataType type, double fp32_flops) {
    const GemmSpec spec = gpu::fit_gemm(card, type, fp32_flops, 8 * GiB);
    return std::array{spec.m, spec.n, spec.k};
  };
  CHECK(sides(DataType::fp16, 6e13) == std::array{8448U, 4096U, 8192U});
  CHECK(sides(DataType::fp8_e4m3, 6e13) == std::array{8448U, 4096U, 16384U});
  CHECK(sides(DataType::int8, 6e13) == std::array{8448U, 2048U, 32768U});
  CHECK(sides(DataType::int8, 1e13) == std::array{4096U, 4096U, 4096U});
}

TEST_CASE("an image shows its peak whether it is stored by rows or in blocks") {
  for (const bool by_rows : {false, true}) {
    FakeAdapter adapter;
    adapter.speed = [by_rows](const gpu::KernelSpec& spec) {
      const auto* image = std::get_if<ImageKernel>(&spec);
      return image != nullptr && (image->block_height == 1) != by_rows ? 0.5 : 1;
    };
    const RecordingMonitor monitor = run(adapter, "bandwidth.image");
    CHECK(monitor.results[0].value == about(FakeAdapter::bytes_per_second, 1e-3));
    CHECK(any_contains(monitor.logged, "shape rows"));
    CHECK(any_contains(monitor.logged, "shape blocks"));
  }
}

TEST_CASE("without a scratchpad or images, their tests are unsupported and time no DRAM") {
  std::array<FakeAdapter, 2> adapters;
  adapters[0].info.local_memory_is_dedicated = false;
  adapters[1].info.local_memory_bytes = 64;
  for (FakeAdapter& adapter : adapters) {
    adapter.max_image_side = 0;
    for (const Result& result : run(adapter, "bandwidth.local,bandwidth.image").results) {
      CHECK(result.status == ResultStatus::unsupported);
      CHECK(contains(result.reason, result.id.test.ends_with("local") ? "scratchpad" : "images"));
    }
  }
}

TEST_CASE("a dot product without an instruction is unsupported, not emulated") {
  FakeAdapter adapter;
  adapter.refusal = [](const gpu::KernelSpec& spec) {
    const auto* kernel = std::get_if<ArithmeticKernel>(&spec);
    return kernel != nullptr && kernel->route != Route::widened ? gpu::Refusal("no instruction")
                                                                : std::nullopt;
  };
  for (const Result& result : run(adapter, "compute.int8_dot").results) {
    CHECK(result.status == ResultStatus::unsupported);
    CHECK(result.reason == "no instruction");
  }
  CHECK(run(adapter, "compute.int8").results[0].id.variant == "char_via_int32");
}

TEST_CASE("a failed build costs one row") {
  FakeAdapter adapter;
  adapter.max_arithmetic_lanes = 2;
  adapter.on_build = [](const gpu::KernelSpec& spec) {
    if (std::get<ArithmeticKernel>(spec).lanes == 1) {
      throw Failure(Cause::build, "refused");
    }
  };
  const std::vector<Result> results = run(adapter, "compute.fp32").results;
  CHECK(results.at(0).cause == Cause::build);
  CHECK(results.at(1).status == ResultStatus::ok);
}

TEST_CASE("the memory that is read cannot be compressed") {
  std::vector<uint32_t> words;
  FakeAdapter adapter;
  adapter.on_stream_input = [&](std::span<const uint32_t> input) {
    if (words.empty()) {
      words.assign(input.begin(), input.end());
    }
  };
  run(adapter, "bandwidth.global.read");
  REQUIRE(words.size() >= 4096);
  // Hardware packs repeated words, and small or repeated steps between them.
  std::set<uint32_t> steps;
  std::set<uint32_t> top_bytes;
  for (size_t index = words.size() - 4096; index < words.size(); ++index) {
    steps.insert(words[index] - words[index - 1]);
    top_bytes.insert(words[index] >> 24);
  }
  CHECK(steps.size() > 2048);
  CHECK(top_bytes.size() == 256);
}

TEST_CASE("the working set is eight times the last cache, or 512 MiB on a CPU that does not tell") {
  for (const DeviceType type :
       {DeviceType::cpu, DeviceType::integrated_gpu, DeviceType::discrete_gpu}) {
    DeviceInfo device{.type = type, .max_allocation_bytes = 16 * GiB};
    CHECK(least_working_set(device) >= 512 * MiB);
    for (const uint64_t cache : {3 * MiB, 50 * MiB, 96 * MiB, 384 * MiB}) {
      device.last_level_cache_bytes = cache;
      CHECK(least_working_set(device) == 8 * cache);
      CHECK(gpu::global_array_size(device, 8 * GiB).bytes() >= 8 * cache);
    }
  }
}

TEST_CASE("a small card that does not tell its cache needs no more than it can have") {
  CHECK(least_working_set({.type = DeviceType::discrete_gpu, .memory_bytes = 2 * GiB}) ==
        128 * MiB);
  CHECK(least_working_set({.type = DeviceType::discrete_gpu, .memory_bytes = 80 * GiB}) == GiB);
}

TEST_CASE("an array fits the room, and its buffers the API's limit") {
  const DeviceInfo device{.type = DeviceType::discrete_gpu, .max_allocation_bytes = 100 * MiB};
  CHECK(gpu::global_array_size(device, 8 * GiB).buffer_bytes == 64 * MiB);
  CHECK(gpu::global_array_size(device, 8 * GiB).bytes() == GiB);
  CHECK(gpu::global_array_size(device, 40 * MiB).bytes() == 32 * MiB);
  CHECK_THROWS_AS(gpu::global_array_size(device, MiB / 2), Failure);
}

TEST_CASE("the tests that only a CPU has are unsupported") {
  const std::vector<Result> results = run({}, cpu_only_tests).results;
  CHECK(results.size() == select_tests(cpu_only_tests).size());
  for (const Result& result : results) {
    CHECK_MESSAGE(result.status == ResultStatus::unsupported, result.id.test);
  }
}

}  // namespace clpeak::test
