// A GPU that runs every family of kernel on the host, in simulated time.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "gpu/device.hpp"
#include "support/host_products.hpp"
#include "support/recording_monitor.hpp"

namespace clpeak::test {

enum class Fault {
  none,
  flips_a_byte,
  skips_launches,
  skips_the_third_of_a_batch,
  cuts_long_loops_short,  // a short run is right, so only the time can give it away
  holds_nothing,          // memory is only counted, so there can be more than the host has
};

enum class Way { up, down, to_peer, other };

struct MemoryUse {
  uint64_t bytes = 0;
  uint64_t most_bytes = 0;
  uint64_t largest_buffer = 0;
  uint32_t pinnings = 0;
};

struct FakeAdapter final : gpu::Adapter {
  static constexpr double operations_per_second = 1e12;
  static constexpr double bytes_per_second = 1e11;
  static constexpr double link_bytes_per_second = 1e10;  // each way
  static constexpr double seconds_per_load = 1e-7;
  static constexpr double seconds_per_launch = 4e-6;

  FakeAdapter();

  gpu::Refusal refuses(const gpu::KernelSpec& spec) const override { return refusal(spec); }
  gpu::Refusal refuses_gemm(DataType /*type*/) const override { return std::nullopt; }
  void load_gemm_library() const override { on_load_gemm_library(); }
  std::unique_ptr<gpu::Device> open(Monitor& monitor) const override;

  Fault fault = Fault::none;
  Slip slip = Slip::none;
  std::function<gpu::Refusal(const gpu::KernelSpec&)> refusal = [](auto&) { return std::nullopt; };
  // As a share of the rates above.
  std::function<double(const gpu::KernelSpec&)> speed = [](auto&) { return 1.0; };
  // What the stopwatch of a launch of arithmetic or of a chase reads; 0 for none.
  std::function<double(const gpu::KernelSpec&)> clock_hz = [](auto&) { return 0.0; };
  std::function<void()> on_load_gemm_library = [] {};
  struct Cache {
    uint64_t bytes;
    double lead;  // over memory, in latency and in bandwidth
  };
  std::vector<Cache> caches;  // from the smallest
  // A launch of fewer takes as long as one of so many.
  uint32_t groups_side_by_side = 1;
  // Whether a launch or a GEMM call that would take so long is dropped, and takes no time.
  std::function<bool(Seconds)> drops = [](Seconds) { return false; };
  // A copy that moves nothing still takes its time.
  std::function<bool(Way, bool two_at_once)> moves = [](Way, bool) { return true; };
  bool overlaps_two_queues = true;
  // What each submission waits before it starts, whoever is the cause.
  Seconds slow_start{};
  // How long another process keeps the device, from the end of each submission.
  std::function<Seconds()> others_turn = [] { return Seconds(); };
  // While this holds, the other process gets the card only when ours leaves it idle.
  std::function<bool()> keeps_its_turn = [] { return false; };
  bool preempts = true;  // it also gets a turn after every 2 ms of a submission
  uint64_t others_bytes = 0;
  // Shared with the adapter's copies.
  std::shared_ptr<MemoryUse> memory = std::make_shared<MemoryUse>();

  // These may be empty. Building happens on several threads, one call at a time.
  std::function<void(const gpu::KernelSpec&)> on_build;
  std::function<void(std::span<const gpu::KernelSpec>)> on_build_together;
  std::function<void(const GemmSpec&)> on_prepare_gemm;
  std::function<void(std::span<const uint32_t>)> on_stream_input;
  // Sees each operand of each matrix launch and GEMM call.
  std::function<void(Element, std::span<const uint32_t>)> on_operand;
};

// Runs the tests that a list selects, in one order.
RecordingMonitor run(const FakeAdapter& adapter, std::string_view tests,
                     double sustained_seconds = 0);

// Every kernel that the catalogue's tests would build on this device.
std::vector<gpu::KernelSpec> kernels_of_the_catalogue(FakeAdapter adapter);

// A selector of the same tests, less those that only a CPU has and those that need `caches`.
std::string for_a_gpu(const std::string& tests);

}  // namespace clpeak::test
