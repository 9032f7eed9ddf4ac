#include "support/fake_gpu.hpp"

#include <algorithm>
#include <cstring>
#include <mutex>

#include "benchmarks/gpu/bench.hpp"
#include "core/catalogue.hpp"
#include "specs/scramble.hpp"
#include "support/recording_monitor.hpp"

namespace clpeak::test {
namespace {

using namespace gpu;

struct FakeBuffer final : Buffer {
  std::vector<uint32_t> words;
};

struct FakeKernel final : Kernel {
  KernelSpec spec;
};

std::span<uint32_t> words_of(Buffer* buffer) {
  return static_cast<FakeBuffer*>(buffer)->words;
}

uint32_t trips_of(const Launch& launch) {
  return launch.scalars.at(4);
}

void run_arithmetic(const ArithmeticKernel& kernel, const Launch& launch) {
  if (trips_of(launch) != checked_trips) {
    return;  // nobody reads a timed run's answer
  }
  const auto seeds = words_of(launch.buffers[1]);
  const auto operand = [&](size_t low) {
    return uint64_t{launch.scalars[low + 1]} << 32 | launch.scalars[low];
  };
  const ArithmeticInputs inputs{{seeds.begin(), seeds.end()}, {operand(0), operand(2)}};
  const auto out = words_of(launch.buffers[0]).subspan(stopwatch_words);
  for (uint32_t item = 0; item < launch.groups * launch.kernel->group_size; ++item) {
    out[item] = item < seed_period ? reference_checksum(kernel, inputs, item, checked_trips)
                                   : out[item - seed_period];
  }
}

void run_stream_tile(const StreamKernel& kernel, const Launch& launch, uint32_t group) {
  const auto out = words_of(launch.buffers[0]);
  const auto a = words_of(launch.buffers[1]);
  const auto b = words_of(launch.buffers[2]);
  const uint32_t items = launch.kernel->group_size;
  const uint32_t tile_words = items * kernel.words_per_item();
  const uint32_t first = ((launch.scalars[0] + group) & launch.scalars[1]) * tile_words;
  for (uint32_t word = 0; word < tile_words; ++word) {
    const uint32_t at = first + word;
    if (kernel.operation == StreamOperation::read) {
      const uint32_t vector = word / kernel.lanes;
      const uint32_t item =
          kernel.walk == Walk::strided ? vector % items : vector / kernel.accesses;
      out[(group * items + item) % stream_sum_slots] += a[at];
    } else if (kernel.operation == StreamOperation::write) {
      out[at] = scramble(at, launch.scalars[2]);
    } else {
      out[at] = kernel.operation == StreamOperation::copy ? a[at] : a[at] + 3 * b[at];
    }
  }
}

class FakeDevice final : public Device {
 public:
  explicit FakeDevice(const FakeAdapter& adapter) : adapter_(adapter) {}

  std::unique_ptr<Buffer> allocate(uint64_t bytes) override {
    auto buffer = std::make_unique<FakeBuffer>();
    buffer->words.resize(bytes / 4);
    return buffer;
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

  Timing submit(const std::vector<Command>& commands) override {
    Seconds busy = 1ns;
    for (const Command& command : commands) {
      if (const auto* launch = std::get_if<Launch>(&command)) {
        busy += run(*launch);
      } else if (const auto* upload = std::get_if<Upload>(&command)) {
        std::memcpy(&words_of(upload->to)[upload->offset / 4], upload->from.data(),
                    upload->from.size());
      } else if (const auto* download = std::get_if<Download>(&command)) {
        std::memcpy(download->to.data(), &words_of(download->from)[download->offset / 4],
                    download->to.size());
        download->to.back() ^= std::byte{adapter_.fault == Fault::flips_a_byte};
      }
    }
    return {.host = busy + 10us, .device = busy};
  }

  std::optional<uint64_t> free_memory_bytes() override { return adapter_.info.memory_bytes; }

 private:
  // Counts the work from the kernel's shape, not by the library's own formulas.
  Seconds run(const Launch& launch) const {
    const KernelSpec& spec = static_cast<const FakeKernel*>(launch.kernel)->spec;
    const bool runs = adapter_.fault != Fault::skips_launches;
    const bool cuts = adapter_.fault == Fault::cuts_long_loops_short;
    double seconds = launch.kernel->group_size / adapter_.speed(spec);
    if (const auto* arithmetic = std::get_if<ArithmeticKernel>(&spec)) {
      if (runs) {
        run_arithmetic(*arithmetic, launch);
      }
      seconds *= (arithmetic->type == DataType::int8_dot ? 8.0 : 2.0) * arithmetic->lanes *
                 arithmetic->chains * arithmetic->rounds * launch.groups *
                 std::min(trips_of(launch), cuts ? checked_trips : UINT32_MAX) /
                 FakeAdapter::operations_per_second;
    } else if (const auto* stream = std::get_if<StreamKernel>(&spec)) {
      // Only a check, or a fill in its small pieces, is worth carrying out.
      for (uint32_t group = 0; runs && launch.groups <= 64 && group < launch.groups; ++group) {
        run_stream_tile(*stream, launch, group);
      }
      if (adapter_.on_stream_input && stream->operation != StreamOperation::write) {
        adapter_.on_stream_input(words_of(launch.buffers[1]));
      }
      constexpr std::array arrays{1, 1, 2, 3};
      seconds *= 4.0 * stream->lanes * stream->accesses *
                 arrays.at(static_cast<size_t>(stream->operation)) * launch.groups /
                 FakeAdapter::bytes_per_second;
    }
    return Seconds(seconds);
  }

  const FakeAdapter& adapter_;
  std::mutex mutex_;
};

}  // namespace

FakeAdapter::FakeAdapter() {
  info = {.type = DeviceType::discrete_gpu,
          .compute_units = 2,
          .max_work_group_size = 1024,
          .subgroup_size = 32,
          .local_memory_is_dedicated = true,
          .local_memory_bytes = 48 * KiB,
          .l2_cache_bytes = 4 * MiB,
          .last_level_cache_bytes = 4 * MiB,
          .memory_bytes = GiB,
          .max_allocation_bytes = MiB};
}

std::unique_ptr<Device> FakeAdapter::open(Monitor& /*monitor*/) const {
  return std::make_unique<FakeDevice>(*this);
}

std::vector<KernelSpec> kernels_of_the_catalogue(FakeAdapter adapter) {
  std::vector<KernelSpec> kernels;
  adapter.on_build = [&kernels](const KernelSpec& spec) { kernels.push_back(spec); };
  RecordingMonitor monitor;
  const Target target = gpu_target(std::make_shared<FakeAdapter>(std::move(adapter)));
  const std::unique_ptr<Bench> bench = target.make_bench(monitor);
  bench->open();
  for (const clpeak_test& test : catalogue()) {
    for (const Row& row : bench->plan(test.name)) {
      for (const Shape& shape : row.shapes) {
        if (shape.build_ahead) {
          shape.build_ahead();
        }
      }
    }
  }
  return kernels;
}

}  // namespace clpeak::test
