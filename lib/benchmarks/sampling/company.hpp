// Whether other work lowered a measurement. Samples that agree prove nothing, as turns on a shared
// device are so regular that they agree at half the rate.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "benchmarks/sampling/workload.hpp"
#include "benchmarks/test.hpp"

namespace clpeak {

// Whether other work took a marked part of the batch, or may have.
bool is_disturbed(const Timing& timing);

// The samples that a value is taken from: the uninterrupted ones if they are enough, or else all.
std::vector<Timing> sound_samples(std::span<const Timing> samples);

// For a value that is this quantile of the sound samples' rates.
Company company_of(std::span<const Timing> samples, double quantile_of_rates);

// Other work on the CPUs slows memory and wake-ups even in batches that it does not interrupt. So
// once a row has met it, later rows of those kinds are busy too, for as long as it stays.
class LingeringWork {
 public:
  // `load_of_others` gives the share of the CPUs that other work wants now.
  explicit LingeringWork(std::function<double()> load_of_others)
      : load_of_others_(std::move(load_of_others)) {}

  void mark(Family family, Result& result);

 private:
  std::function<double()> load_of_others_;
  bool is_there_ = false;
};

}  // namespace clpeak
