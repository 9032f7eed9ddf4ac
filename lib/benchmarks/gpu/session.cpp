#include "benchmarks/gpu/session.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "benchmarks/gpu/witness.hpp"
#include "hardware/nvidia.hpp"
#include "hardware/nvml.hpp"
#include "os/allowance.hpp"
#include "support/text.hpp"

namespace clpeak::gpu {
namespace {

uint32_t first_guess_at_groups(const DeviceInfo& info) {
  if (info.type != DeviceType::cpu) {
    return info.compute_units == 0 ? 64 : 4 * std::min(info.compute_units, 4096U);
  }
  // A CPU's threads start unevenly, so each gets several pieces. Many more would spend their time
  // on each work-item's own start and end, and make even the shortest launch long.
  const auto threads = info.compute_units > 0 ? info.compute_units : os::usable_cpu_count();
  return 8 * static_cast<uint32_t>(std::min<size_t>(threads, 4096));
}

}  // namespace

DeviceSession::DeviceSession(const Adapter& adapter, Monitor& monitor)
    : filling_groups(first_guess_at_groups(adapter.info)), adapter_(adapter), monitor_(monitor) {}

const Kernel& DeviceSession::kernel(const KernelSpec& spec) {
  Kernel& kernel = kernels_.get(*device_, spec);
  if (!kernel.build_log.empty()) {
    monitor_.log(LogLevel::debug, formatted("build log of {}:\n{}", name_of(spec),
                                            std::exchange(kernel.build_log, {})));
  }
  return kernel;
}

Shape DeviceSession::shape(std::string name, const std::vector<KernelSpec>& kernels,
                           std::function<std::unique_ptr<Workload>()> create) {
  Shape shape{std::move(name), std::move(create)};
  for (const KernelSpec& spec : kernels) {
    shape.kernels.push_back(kernels_.plan(spec));
  }
  return shape;
}

SamplingPolicy DeviceSession::policy() const {
  if (info().type == DeviceType::cpu) {
    return {
        .batch = 8ms, .budget = 80ms, .min_samples = 10, .target_spread = 0.005, .quantile = 0.9};
  }
  // A launch's own start and end, some 4 us, are then a quarter of a percent.
  return {.batch = 1300us, .budget = 20ms, .min_samples = 3, .is_steady = true};
}

SamplingPolicy DeviceSession::burst_policy() const {
  if (info().type != DeviceType::discrete_gpu) {
    return policy();
  }
  // Power management can only slow a sample down.
  SamplingPolicy burst = policy();
  burst.budget = 6ms;
  burst.target_spread = 0.005;
  burst.quantile = 0.97;
  burst.rests = true;
  return burst;
}

uint64_t DeviceSession::allowance_of(uint64_t free_bytes) const {
  const uint64_t allowance = std::min(free_bytes / 100 * 45, 8 * GiB);
  return info().type == DeviceType::discrete_gpu
             ? allowance
             : std::min(allowance, os::available_memory_bytes() / 4);
}

std::optional<uint64_t> DeviceSession::free_memory_bytes() const {
  if (const std::optional<uint64_t> told = device_->free_memory_bytes()) {
    return told;
  }
  return sensors().free_memory_bytes();
}

void DeviceSession::open_nvidias_sensors() {
  const std::lock_guard lock(sensors_mutex_);
  if (!sensors_) {
    sensors_ = nvml::open_card(info().pci_address);
  }
}

const Sensors& DeviceSession::sensors() const {
  const std::lock_guard lock(sensors_mutex_);
  if (!sensors_) {
    sensors_ = open_sensors(info(), monitor_);
  }
  return *sensors_;
}

// Seldom, as the device is idle meanwhile, and an idle one lowers its clock.
double DeviceSession::sensed_clock_hz() {
  if (HostClock::now() - sensed_at_ > 10ms) {
    sensed_hz_ = sensors().clock_hz();
    sensed_at_ = HostClock::now();
  }
  return sensed_hz_;
}

uint64_t DeviceSession::memory_allowance() const {
  const std::optional<uint64_t> free_bytes = free_memory_bytes();
  // Where nothing says what is free, others may hold half.
  return free_bytes ? allowance_of(*free_bytes) : usual_memory_allowance();
}

uint64_t DeviceSession::usual_memory_allowance() const {
  // Others take no part of a CPU driver's heap, but only of the host's memory.
  return allowance_of(info().memory_bytes / (info().type == DeviceType::cpu ? 1 : 2));
}

uint64_t DeviceSession::speed_allowance() const {
  return fp32_flops > 0 ? std::max(static_cast<uint64_t>(fp32_flops / 2), 16 * MiB) : UINT64_MAX;
}

void DeviceSession::upload(Buffer& to, uint64_t first_word, std::span<const uint32_t> words) const {
  device_->submit({Upload{&to, 4 * first_word, std::as_bytes(words)}});
}

std::vector<uint32_t> DeviceSession::download(Buffer& from, uint64_t first_word,
                                              uint64_t count) const {
  std::vector<uint32_t> words(count);
  device_->submit({Download{&from, 4 * first_word, std::as_writable_bytes(std::span(words))}});
  return words;
}

Timing DeviceSession::time_once_with_stopwatch(const Launch& launch, uint32_t words) {
  const std::array last_word{Witness{launch.buffers[0], stopwatch_words + words - 1}};
  Timing timing = submit_witnessed(*device_, {launch}, last_word);
  timing.clock_hz = stopwatch_clock_hz(*this, *launch.buffers[0]);
  if (timing.clock_hz == 0 && !is_nvidias(info())) {
    timing.clock_hz = sensed_clock_hz();
  }
  return timing;
}

// While a card changes its voltage, its clock overshoots by some percent for a few milliseconds.
// That rate cannot be had on demand, so such a batch is run again.
Timing DeviceSession::time_with_stopwatch(const Launch& launch, uint32_t words) {
  constexpr Seconds longest_overshoot = 40ms;
  for (Seconds waited{};;) {
    const Timing timing = time_once_with_stopwatch(launch, words);
    waited += timing.host;
    // A profile's warm-up may have ended before the clock had risen to its rating.
    const double held_hz = std::max(steady_clock_hz, is_quick ? 1e6 * info().max_clock_mhz : 0);
    if (!is_nvidias(info()) || steady_clock_hz == 0 || lookout_.sees_other_work() ||
        timing.clock_hz <= 1.01 * held_hz || launch.kernel == reads_high_.kernel) {
      return timing;
    }
    if (waited > longest_overshoot) {
      // One kernel's stopwatch can read high for good, so it takes two to show a higher clock.
      if (std::abs(timing.clock_hz - reads_high_.clock_hz) < 0.01 * timing.clock_hz) {
        steady_clock_hz = timing.clock_hz;
      }
      reads_high_ = {launch.kernel, timing.clock_hz};
      return timing;
    }
    monitor_.checkpoint();
  }
}

void add_the_ceiling_of_memory(const DeviceSession& session, Result& result) {
  if (result.ceiling == 0 && !session.is_quick && session.info().type == DeviceType::discrete_gpu) {
    result.ceiling = session.sensors().memory_pin_bytes_per_second();
  }
}

std::string words_name(uint32_t lanes) {
  return lanes == 1 ? "uint" : formatted("uint{}", lanes);
}

void fail_on_word(uint32_t index, uint32_t found, uint32_t right) {
  throw Failure(Cause::wrong_answer,
                formatted("output {} is 0x{:08x} where the host reference has 0x{:08x}", index,
                          found, right));
}

double stopwatch_clock_hz(const DeviceSession& session, Buffer& output) {
  const std::vector<uint32_t> stopwatch = session.download(output, 0, 2);
  // Some timers tick only each microsecond.
  constexpr uint32_t least_nanoseconds = 100'000;
  return stopwatch[1] < least_nanoseconds ? 0 : 1e9 * stopwatch[0] / stopwatch[1];
}

}  // namespace clpeak::gpu
