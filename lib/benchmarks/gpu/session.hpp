// What the benchmarks share on one GPU: the open device, its built kernels, and a launch size.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "benchmarks/gpu/kernel_store.hpp"
#include "benchmarks/gpu/lookout.hpp"
#include "benchmarks/sampling/row.hpp"
#include "benchmarks/shared.hpp"
#include "gpu/device.hpp"
#include "hardware/sensors.hpp"

namespace clpeak::gpu {

// lavapipe leaves any loop after 65,535 trips, without a word.
inline constexpr uint32_t most_trips = 1U << 15;

// It stores a word only if it is given one.
inline constexpr ChaseKernel empty_kernel{ChaseOperation::mark};

class DeviceSession {
 public:
  DeviceSession(const Adapter& adapter, Monitor& monitor);

  void open() { device_ = adapter_.open(monitor_); }

  const Adapter& adapter() const { return adapter_; }
  const DeviceInfo& info() const { return adapter_.info; }
  Monitor& monitor() const { return monitor_; }
  Device& device() const { return *device_; }

  // Built once. A failure is kept, and thrown to everyone who asks.
  const Kernel& kernel(const KernelSpec& spec);

  // A shape whose kernels are built ahead.
  Shape shape(std::string name, const std::vector<KernelSpec>& kernels,
              std::function<std::unique_ptr<Workload>()> create);

  KernelStore& kernels() { return kernels_; }

  SamplingPolicy policy() const;
  // For work that can draw more than a card's power limit.
  SamplingPolicy burst_policy() const;

  Lookout& lookout() { return lookout_; }

  // Opened when first needed, which can take a tenth of a second.
  const Sensors& sensors() const;
  // From any thread, ahead of that. Throws Unsupported if they cannot be opened.
  void open_nvidias_sensors();

  // Nothing where neither the driver nor a sensor tells.
  std::optional<uint64_t> free_memory_bytes() const;
  // What one test may allocate in all: of the memory that is free now, or if half of it were.
  uint64_t memory_allowance() const;
  uint64_t usual_memory_allowance() const;
  // Very slow devices, such as simulators, get smaller buffers so that a test ends in seconds.
  uint64_t speed_allowance() const;

  // Enough work-groups to keep every compute unit busy to the end of a launch.
  uint32_t filling_groups;
  // As the warm-up saw it, to size work whose smallest piece is large. 0 if the warm-up failed.
  double fp32_flops = 0;
  bool fp32_flops_may_be_low = false;  // as other work disturbed the warm-up
  // Then the ceilings that follow from the listed number are false.
  bool has_more_units_than_listed = false;
  // The highest that the device has been seen to hold; 0 if unknown.
  double steady_clock_hz = 0;

  // Bounds the attempts to bring it back there, as a hot card may never return to it.
  uint32_t wake_ups_left = 40;

  bool is_quick = false;  // for a profile

  SharedByRows shared;

  // For a kernel that reports a stopwatch and then at least `words`.
  Timing time_once_with_stopwatch(const Launch& launch, uint32_t words);
  // The same at the card's steady clock, for a launch that may be run again with the same effect.
  Timing time_with_stopwatch(const Launch& launch, uint32_t words);

  template <class Word>
  std::unique_ptr<Buffer> buffer_of(const std::vector<Word>& words) const {
    const std::span bytes = std::as_bytes(std::span(words));
    std::unique_ptr<Buffer> buffer = device_->allocate(bytes.size());
    device_->submit({Upload{buffer.get(), 0, bytes}});
    return buffer;
  }

  void upload(Buffer& to, uint64_t first_word, std::span<const uint32_t> words) const;
  std::vector<uint32_t> download(Buffer& from, uint64_t first_word, uint64_t count) const;

 private:
  uint64_t allowance_of(uint64_t free_bytes) const;
  double sensed_clock_hz();

  const Adapter& adapter_;
  Monitor& monitor_;
  std::unique_ptr<Device> device_;
  KernelStore kernels_;
  Lookout lookout_{*this};
  mutable std::mutex sensors_mutex_;
  mutable std::unique_ptr<Sensors> sensors_;
  struct {
    const Kernel* kernel = nullptr;
    double clock_hz = 0;
  } reads_high_;
  double sensed_hz_ = 0;
  HostClock::time_point sensed_at_;
};

// For a row of an API that does not tell the memory's bus. A profile does not wait for the sensors.
void add_the_ceiling_of_memory(const DeviceSession& session, Result& result);

// The variant that moves vectors of so many 32-bit words.
std::string words_name(uint32_t lanes);

[[noreturn]] void fail_on_word(uint32_t index, uint32_t found, uint32_t right);

// Throws a Failure at the first word that is not what `expected` gives for its index, which
// counts from `first`.
template <class Expected>
void require_words(std::span<const uint32_t> words, Expected expected, uint32_t first = 0) {
  for (uint32_t index = 0; index < words.size(); ++index) {
    if (const uint32_t right = expected(first + index); words[index] != right) {
      fail_on_word(first + index, words[index], right);
    }
  }
}

// The core clock from the stopwatch at the start of a kernel's output; 0 if it was not read.
double stopwatch_clock_hz(const DeviceSession& session, Buffer& output);

}  // namespace clpeak::gpu
