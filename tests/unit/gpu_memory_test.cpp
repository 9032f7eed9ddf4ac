// How much of a device's memory the whole catalogue takes.
#include "support/checks.hpp"
#include "support/fake_gpu.hpp"

namespace clpeak::test {

TEST_CASE("memory in use stays under half of what is free, and under 10 GiB") {
  for (const uint64_t free_bytes : {24 * MiB, 200 * MiB, GiB, 7 * GiB, 14 * GiB, 180 * GiB}) {
    CAPTURE(free_bytes);
    FakeAdapter adapter;
    adapter.fault = Fault::holds_nothing;
    adapter.speed = [](auto&) { return 60.0; };  // a fast card gets large GEMMs
    adapter.info.memory_bytes = adapter.info.max_allocation_bytes = free_bytes;
    adapter.info.last_level_cache_bytes = free_bytes / 100;
    run(adapter, "");
    CHECK(adapter.memory->most_bytes > std::min(free_bytes / 16, GiB));
    CHECK(adapter.memory->most_bytes < std::min(free_bytes / 2, 10 * GiB));
    CHECK(adapter.memory->bytes == 0);
  }
}

TEST_CASE("no buffer is larger than the device allows") {
  FakeAdapter adapter;
  adapter.fault = Fault::holds_nothing;
  adapter.info.max_allocation_bytes = 6 * MiB;
  run(adapter, "");
  CHECK(adapter.memory->largest_buffer <= adapter.info.max_allocation_bytes);
}

TEST_CASE("a small device gets smaller buffers, and a tiny one a reason") {
  const std::string tests = for_a_gpu("gemm.fp64,bandwidth,transfer,latency");
  FakeAdapter adapter;
  adapter.info.memory_bytes = adapter.info.max_allocation_bytes = 48 * MiB;
  for (const Result& result : run(adapter, tests).results) {
    CHECK_MESSAGE(result.verified, result.id.test, ": ", result.reason);
  }

  adapter.info.memory_bytes = adapter.info.max_allocation_bytes = MiB;
  size_t refused = 0;
  for (const Result& result : run(adapter, tests).results) {
    if (!result.verified) {
      INFO(result.id.test, ": ", result.reason);
      CHECK(result.cause == Cause::out_of_memory);
      CHECK(contains(result.reason, "no room"));
      ++refused;
    }
  }
  CHECK(refused > 0);
}

}  // namespace clpeak::test
