#include "support/fake_gpu.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <mutex>
#include <utility>

#include "benchmarks/catalogue.hpp"
#include "benchmarks/gpu/bench.hpp"
#include "support/cpu_only_tests.hpp"
#include "support/fake_kernels.hpp"
#include "support/text.hpp"

namespace clpeak::test {
namespace {

using namespace gpu;

struct FakePinned final : Pinned {
  std::vector<uint32_t> words;
};

struct FakeGemm final : Gemm {
  GemmSpec spec;
};

std::byte* place_in(Buffer* buffer, uint64_t offset, uint64_t bytes) {
  if (offset + bytes > fake(buffer).bytes) {
    throw Failure(Cause::driver, "a copy runs past the end of a buffer");
  }
  return std::as_writable_bytes(std::span(fake(buffer).words)).data() + offset;
}

class FakeDevice final : public Device {
 public:
  explicit FakeDevice(const FakeAdapter& adapter) : adapter_(adapter) {}

  std::unique_ptr<Buffer> allocate(uint64_t bytes) override {
    return allocate_from(adapter_.memory, bytes);
  }

  std::unique_ptr<Buffer> allocate_on_peer(uint32_t peer, uint64_t bytes) override {
    if (std::ranges::count(adapter_.peers, peer, &Peer::index) == 0) {
      throw Failure(Cause::driver, "there is no such peer");
    }
    auto buffer = allocate_from(std::make_shared<MemoryUse>(), bytes);
    buffer->on_peer = true;
    return buffer;
  }

  std::unique_ptr<Pinned> allocate_pinned(uint64_t bytes) override {
    ++adapter_.memory->pinnings;
    auto pinned = std::make_unique<FakePinned>();
    pinned->words.resize(bytes / 4);
    pinned->bytes = std::as_writable_bytes(std::span(pinned->words));
    return pinned;
  }

  std::unique_ptr<Buffer> make_image(Buffer& texels, uint32_t width, uint32_t height) override {
    auto image = allocate(uint64_t{16} * width * height);
    submit({Copy{image.get(), 0, &texels, 0, fake(image.get()).bytes}});
    return image;
  }

  std::unique_ptr<Kernel> build(const KernelSpec& spec) override {
    const std::lock_guard lock(mutex_);
    if (adapter_.on_build) {
      adapter_.on_build(spec);
    }
    auto kernel = std::make_unique<FakeKernel>();
    kernel->spec = spec;
    return kernel;
  }

  std::vector<std::unique_ptr<Kernel>> build_together(std::span<const KernelSpec> specs) override {
    if (const std::lock_guard lock(mutex_); adapter_.on_build_together) {
      adapter_.on_build_together(specs);
    }
    std::vector<std::unique_ptr<Kernel>> kernels;
    for (const KernelSpec& spec : specs) {
      kernels.push_back(build(spec));
    }
    return kernels;
  }

  std::unique_ptr<Gemm> prepare_gemm(const GemmSpec& spec) override {
    if (adapter_.on_prepare_gemm) {
      adapter_.on_prepare_gemm(spec);
    }
    auto gemm = std::make_unique<FakeGemm>();
    gemm->spec = spec;
    return gemm;
  }

  // As on unified memory, the device's timer sees nothing of a copy.
  Timing submit(const Commands& commands) override {
    Timing timing{.host = 10us, .device = 1ns};
    for (const Command& command : commands) {
      if (adapter_.fault == Fault::skips_the_third_of_a_batch && &command - commands.data() == 2 &&
          std::holds_alternative<Launch>(command)) {
        continue;
      }
      const Seconds time = take(command);
      timing.host += time;
      *timing.device += std::holds_alternative<Launch>(command) ? time : Seconds();
    }
    const Seconds turn = adapter_.others_turn();
    const Seconds interruptions = interruptions_of(timing.host, turn);
    timing.host += wait_to_start(turn) + interruptions;
    *timing.device += interruptions;
    return timing;
  }

  Seconds time_on_host(const Commands& commands, const Commands& alongside) override {
    return time_together(commands, alongside, adapter_.overlaps_two_queues);
  }

  Seconds time_interleaved(const Commands& uploads, const Commands& downloads) override {
    return time_together(uploads, downloads, true);
  }

  void idle_for(Seconds time) override { idle_ = time; }
  Seconds time_kept_from_cpu() const override { return 0s; }

  std::optional<uint64_t> free_memory_bytes() override {
    return adapter_.info.memory_bytes - adapter_.others_bytes - adapter_.memory->bytes;
  }

 private:
  Seconds time_together(const Commands& commands, const Commands& alongside, bool overlap) {
    two_at_once_ = !alongside.empty();
    const Seconds first = take_all(commands);
    const Seconds second = take_all(alongside);
    two_at_once_ = false;
    const Seconds time = overlap ? std::max(first, second) : first + second;
    const Seconds turn = adapter_.others_turn();
    return wait_to_start(turn) + time + interruptions_of(time, turn);
  }

  Seconds wait_to_start(Seconds others_turn) {
    if (adapter_.keeps_its_turn() && idle_ == 0s) {
      return adapter_.slow_start;
    }
    return adapter_.slow_start + others_turn - std::min(others_turn, std::exchange(idle_, {}));
  }
  Seconds interruptions_of(Seconds work, Seconds others_turn) const {
    return adapter_.preempts ? std::floor(work / 2ms) * others_turn : 0s;
  }

  bool has_contents() const { return adapter_.fault != Fault::holds_nothing; }
  bool computes() const { return has_contents() && adapter_.fault != Fault::skips_launches; }
  bool moves(Way way) const { return has_contents() && adapter_.moves(way, two_at_once_); }

  std::unique_ptr<FakeBuffer> allocate_from(const std::shared_ptr<MemoryUse>& memory,
                                            uint64_t bytes) const {
    memory->most_bytes = std::max(memory->most_bytes, memory->bytes + bytes);
    memory->largest_buffer = std::max(memory->largest_buffer, bytes);
    if (adapter_.others_bytes + memory->bytes + bytes > adapter_.info.memory_bytes) {
      throw Failure(Cause::out_of_memory, "the device is full");
    }
    memory->bytes += bytes;
    auto buffer = std::make_unique<FakeBuffer>();
    buffer->memory = memory;
    buffer->bytes = bytes;
    buffer->words.resize(has_contents() ? bytes / 4 : 0);
    return buffer;
  }

  static Seconds over_a_link(uint64_t bytes) {
    return Seconds(static_cast<double>(bytes) / FakeAdapter::link_bytes_per_second);
  }

  Seconds take_all(const Commands& commands) const {
    Seconds time{};
    for (const Command& command : commands) {
      time += take(command);
    }
    return time;
  }

  Seconds take(const Command& command) const {
    return std::visit([this](const auto& one) { return this->run(one); }, command);
  }

  Seconds run(const Launch& launch) const {
    const Seconds time = time_of(adapter_, launch);
    if (adapter_.drops(time)) {
      return 0s;
    }
    if (computes()) {
      carry_out(adapter_, launch);
    }
    return time;
  }

  Seconds run(const Upload& upload) const {
    const size_t bytes = upload.from.size();
    fake(upload.to).work_out = nullptr;
    if (moves(Way::up)) {
      std::memcpy(place_in(upload.to, upload.offset, bytes), upload.from.data(), bytes);
    }
    return over_a_link(bytes);
  }

  Seconds run(const Download& download) const {
    const size_t bytes = download.to.size();
    if (FakeBuffer& from = fake(download.from); from.work_out) {
      from.work_out(download.offset / 4,
                    std::span(from.words).subspan(download.offset / 4, bytes / 4));
    }
    if (moves(Way::down)) {
      std::memcpy(download.to.data(), place_in(download.from, download.offset, bytes), bytes);
      download.to.back() ^= std::byte{adapter_.fault == Fault::flips_a_byte};
    }
    return over_a_link(bytes);
  }

  Seconds run(const Copy& copy) const {
    const bool to_peer = fake(copy.to).on_peer;
    if (moves(to_peer ? Way::to_peer : Way::other)) {
      std::memcpy(place_in(copy.to, copy.to_offset, copy.bytes),
                  place_in(copy.from, copy.from_offset, copy.bytes), copy.bytes);
    }
    return over_a_link(copy.bytes) / (to_peer ? 1 : 10);
  }

  Seconds run(const Multiply& multiply) const {
    const GemmSpec spec = static_cast<const FakeGemm*>(multiply.gemm)->spec;
    const std::span<const uint32_t> a = fake(multiply.a).words;
    const std::span<const uint32_t> b = fake(multiply.b).words;
    if (adapter_.on_operand) {
      adapter_.on_operand(gemm_elements(spec.type)->a, a);
      adapter_.on_operand(gemm_elements(spec.type)->b, b);
    }
    const Seconds time(2.0 * spec.m * spec.n * spec.k / FakeAdapter::operations_per_second);
    if (adapter_.drops(time)) {
      return 0s;
    }
    if (computes()) {
      fake(multiply.c).work_out = std::bind_front(gemm_words, spec, a, b, adapter_.slip);
    }
    return time;
  }

  const FakeAdapter& adapter_;
  Seconds idle_{};
  bool two_at_once_ = false;
  std::mutex mutex_;
};

std::vector<MatrixKernel> cooperative_forms() {
  using enum Element;
  std::vector<MatrixKernel> forms;
  for (const auto& [a, b, sum] : {std::array{f16, f16, f32},
                                  {f16, f16, f16},
                                  {bf16, bf16, f32},
                                  {bf16, bf16, bf16},
                                  {f32, f32, f32},
                                  {e4m3, e5m2, f32},
                                  {e5m2, e5m2, f16},
                                  {s8, s8, s32},
                                  {u8, s8, s32},
                                  {u8, u8, u32}}) {
    forms.push_back(
        {.engine = MatrixEngine::subgroup, .a = a, .b = b, .accumulator = sum, .n = 16});
  }
  return forms;
}

}  // namespace

FakeAdapter::FakeAdapter() {
  info = {.type = DeviceType::discrete_gpu,
          .compute_units = 2,
          .max_work_group_size = 1024,
          .subgroup_size = 32,
          .local_memory_is_dedicated = true,
          .local_memory_bytes = 48 * KiB,
          .l2_cache_bytes = 4 * MiB,
          .last_level_cache_bytes = 128 * KiB,  // so that small buffers get past it
          .memory_bytes = GiB,
          .max_allocation_bytes = MiB};
  max_image_side = 16384;
  gemm_library = "fake";
  matrices.forms = cooperative_forms();
  peers = {{.index = 1, .direct = true}};
}

std::unique_ptr<Device> FakeAdapter::open(Monitor& /*monitor*/) const {
  return std::make_unique<FakeDevice>(*this);
}

RecordingMonitor run(const FakeAdapter& adapter, std::string_view tests, double sustained_seconds) {
  RecordingMonitor monitor;
  const WorkOrder order{.tests = select_tests(tests),
                        .options = {.time_scale = 0.05, .sustained_seconds = sustained_seconds}};
  carry_out(found_gpu(std::make_shared<FakeAdapter>(adapter)), order, monitor);
  if (monitor.results.size() < order.tests.size()) {
    throw std::logic_error("a test has no row, so a loop over rows would check nothing");
  }
  return monitor;
}

std::vector<KernelSpec> kernels_of_the_catalogue(FakeAdapter adapter) {
  std::vector<KernelSpec> kernels;
  adapter.on_build = [&kernels](const KernelSpec& spec) { kernels.push_back(spec); };
  RecordingMonitor monitor;
  const FoundDevice target = found_gpu(std::make_shared<FakeAdapter>(std::move(adapter)));
  const std::unique_ptr<Bench> bench = target.make_bench({}, monitor);
  bench->open();
  for (const clpeak_test& test : catalogue()) {
    for (const auto& build : bench->builds(bench->plan(find_test(test.name)))) {
      build();
    }
  }
  return kernels;
}

std::string for_a_gpu(const std::string& tests) {
  std::vector<std::string> names = select_tests(tests);
  for (const std::string& name :
       select_tests(std::string(cpu_only_tests) + ",bandwidth.l2.read,bandwidth.l3,latency.l3")) {
    std::erase(names, name);
  }
  return join(names, ",");
}

}  // namespace clpeak::test
