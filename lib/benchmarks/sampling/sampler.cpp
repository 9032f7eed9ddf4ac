#include "benchmarks/sampling/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "benchmarks/sampling/company.hpp"
#include "os/signals.hpp"
#include "support/error.hpp"
#include "support/statistics.hpp"
#include "support/text.hpp"

namespace clpeak {
namespace {

constexpr double largest_growth = 32;
constexpr int most_sizings = 3;
constexpr double tolerated_overhead = 0.1;
constexpr double noisy_spread = 0.05;
// A process keeps a shared GPU for a millisecond or two, and a longer batch times the others too.
constexpr Seconds batch_within_a_turn = 600us;
constexpr Seconds least_patience = 300ms;

// When the next batch may start. A rest outlasts its sampler, and passes while the host prepares
// the next shape. A thread measures one device at a time.
thread_local HostClock::time_point end_of_the_rest;

// The device's timer leaves out the wait for a turn, so a short batch still gives the true rate.
bool can_fit_into_a_turn(const Timing& timing) {
  return timing.is_shared && timing.device.has_value();
}

// From the samples nearest to the rate, since a clock that moves takes the rate with it.
double clock_at(double rate, const std::vector<double>& rates, const std::vector<Timing>& timings) {
  std::vector<std::pair<double, double>> by_distance;
  for (size_t sample = 0; sample < rates.size(); ++sample) {
    if (timings[sample].clock_hz > 0) {
      by_distance.emplace_back(std::abs(rates[sample] - rate), timings[sample].clock_hz);
    }
  }
  std::ranges::sort(by_distance);
  std::vector<double> clocks;
  for (const auto& [distance, clock_hz] : by_distance) {
    if (clocks.size() < 3 || distance <= 0.01 * rate) {
      clocks.push_back(clock_hz);
    }
  }
  return clocks.empty() ? 0 : median(clocks);
}

// A GPU's stopwatch can read up to 4% low. Samples of one rate had one clock, so the highest of
// their readings is right.
double highest_clock_at(double rate, const std::vector<double>& rates,
                        const std::vector<Timing>& timings) {
  double highest = 0;
  for (size_t sample = 0; sample < rates.size(); ++sample) {
    if (std::abs(rates[sample] - rate) <= 0.003 * rate) {
      highest = std::max(highest, timings[sample].clock_hz);
    }
  }
  return highest > 0 ? highest : clock_at(rate, rates, timings);
}

}  // namespace

SamplingPolicy SamplingPolicy::scaled(double factor) const {
  SamplingPolicy policy = *this;
  policy.batch = std::clamp<Seconds>(batch * factor, batch / 4, rests ? batch : longest_batch / 2);
  policy.budget = budget * factor;
  const double samples = std::ceil(min_samples * factor * (batch / policy.batch));
  policy.min_samples = std::max(3U, static_cast<uint32_t>(samples));
  return policy;
}

SamplingPolicy SamplingPolicy::under(const MeasureOptions& options) const {
  const double factor = options.time_scale;
  const bool is_capped = options.max_sampling_seconds > 0 && options.samples == 0;
  SamplingPolicy policy =
      scaled(is_capped ? std::min(factor, Seconds(options.max_sampling_seconds) / budget) : factor);
  policy.fixed_samples = options.samples;
  policy.untimed_batches = static_cast<uint32_t>(std::max(options.warm_up_batches, 0));
  return policy;
}

Sampler::Sampler(Workload& workload, const SamplingPolicy& policy, Monitor& monitor)
    : workload_(workload), policy_(policy), monitor_(monitor) {}

Timing Sampler::run(uint64_t units) {
  monitor_.checkpoint();
  if (const Seconds left = end_of_the_rest - HostClock::now(); left > 0s) {
    os::pause_for(left);
  }
  Timing timing = workload_.run(units);
  timing.host = std::max<Seconds>(timing.host, 1ns);
  shortest_host_time_ = std::min(shortest_host_time_, timing.host);
  time_lost_ += timing.kept_waiting + timing.interrupted;
  if (policy_.rests) {
    end_of_the_rest = HostClock::now() + std::chrono::duration_cast<HostClock::duration>(
                                             std::min(1.5 * timing.host, longest_batch));
  }
  return timing;
}

bool Sampler::is_out_of_patience() const {
  return time_lost_ > std::max(least_patience, 8 * policy_.budget);
}

// Grows from one unit. Time is at most proportional to units, so no step outgrows its limit.
void Sampler::find_batch_size() {
  units_ = 1;
  shorter_ = {};
  while (true) {
    Timing timing = run(units_);
    const Seconds aim =
        can_fit_into_a_turn(timing) ? std::min(policy_.batch, batch_within_a_turn) : policy_.batch;
    std::optional<Timing> slower;
    // A small batch that seems long enough has more often met a hiccup than a slow device.
    if (timing.host >= aim && (units_ == 1 || timing.host > 2 * aim)) {
      slower = run(units_);
      if (slower->host < timing.host) {
        std::swap(timing, *slower);
      }
    }
    const Seconds time = timing.host;
    const auto units = static_cast<double>(units_);
    const Seconds overhead =
        time - (time - shorter_.timing.host) * units / static_cast<double>(units_ - shorter_.units);
    const bool mostly_work =
        can_fit_into_a_turn(timing) || (units_ > 1 && overhead < time * tolerated_overhead);
    // Only the part that the device spent will grow. Its timer may be wrong, so that has a floor.
    const Seconds work = std::clamp<Seconds>(timing.device.value_or(time), time / 2, time);
    const double wanted = std::max(time < aim ? 1.15 * aim / work : 2.0, 1.3);
    const double growth = std::min({wanted, largest_growth, longest_batch / time});
    const double next =
        std::min(std::ceil(units * growth), static_cast<double>(workload_.max_units()));
    const bool too_long = time * (next / units) > longest_batch * 1.25 || growth < 1.2;
    if ((time >= aim && mostly_work) || next <= units || too_long) {
      samples_.push_back(timing);
      sampled_time_ += time;
      if (slower && slower->host < 1.1 * time) {
        samples_.push_back(*slower);
        sampled_time_ += slower->host;
      }
      return;
    }
    shorter_ = {units_, timing};
    units_ = static_cast<uint64_t>(next);
  }
}

void Sampler::take_sample() {
  if (units_ == 0) {
    find_batch_size();
    return;
  }
  samples_.push_back(run(units_));
  const Timing& sample = samples_.back();
  sampled_time_ += sample.host + (sample.is_shared ? sample.kept_waiting : 0s);
}

void Sampler::forget_samples() {
  samples_.clear();
  sampled_time_ = {};
}

// Keeps the size of a batch, and drops the samples that the race took.
void Sampler::start_afresh() {
  if (units_ == 0) {
    find_batch_size();
  }
  for (uint32_t batch = 0; batch < policy_.untimed_batches; ++batch) {
    run(units_);
  }
  forget_samples();
}

bool Sampler::lengthen_batches() {
  const auto growth = static_cast<uint64_t>(longest_batch / 2 / samples_.back().host);
  if (growth < 2 || units_ * growth > workload_.max_units()) {
    return false;
  }
  units_ *= growth;
  samples_.clear();
  return true;
}

// Where launches are skipped, batches grow to their limit and take the time of an empty one. Noise
// among such short times can pass for growth.
void Sampler::require_more_than_overhead() const {
  const auto is_empty = [this](const Timing& sample) {
    return sample.host < 4 * shortest_host_time_ && sample.host < policy_.batch / 4;
  };
  if (units_ >= 1024 && units_ == workload_.max_units() &&
      std::ranges::any_of(samples_, is_empty)) {
    throw Failure(
        Cause::wrong_answer,
        formatted("the time does not grow with the work: {} units take about as long as one",
                  units_));
  }
}

// Whether a unit takes as long as in a much shorter batch. Then the samples have neither skipped
// work nor met a hiccup.
bool Sampler::keeps_its_pace() const {
  if (shorter_.units < 2 || 2 * shorter_.units > units_) {
    return false;
  }
  const bool by_device = device_timer_is_sane() && shorter_.timing.device > 0s;
  const auto time_of = [by_device](const Timing& timing) {
    return (by_device ? *timing.device : timing.host).count();
  };
  std::vector<double> times;
  std::ranges::transform(samples_, std::back_inserter(times), time_of);
  const double ratio = median(times) / time_of(shorter_.timing) *
                       static_cast<double>(shorter_.units) / static_cast<double>(units_);
  return ratio > 0.9 && ratio < 1.05;
}

// Names two batches of unlike work that take as long as each other.
std::optional<std::string> Sampler::find_level_time() {
  const auto settles = [this] { return policy_.settles_when_busy && is_out_of_patience(); };
  if (units_ < 2 || settles() || keeps_its_pace()) {
    return std::nullopt;
  }
  std::vector<double> times;
  for (const Timing& sample : samples_) {
    times.push_back(sample.host.count());
  }
  const uint64_t fewer = std::max<uint64_t>(units_ / 2, 1);
  const Seconds limit(0.85 * median(times));
  const double growth = std::clamp(longest_batch / Seconds(median(times)), 1.0, 8.0);
  const uint64_t more =
      std::min(static_cast<uint64_t>(growth * static_cast<double>(units_)), workload_.max_units());
  // Noise can only make an attempt look long, so one short attempt is proof.
  std::vector<double> ratios;
  for (int attempt = 0; attempt < 12; ++attempt) {
    const Seconds time = run(fewer).host;
    if (time < limit || settles()) {
      return std::nullopt;
    }
    ratios.push_back(time / run(more).host);
  }
  // Busy neighbours can slow every attempt, but not until it matches a much larger batch beside it.
  if (median(ratios) < 0.85) {
    return std::nullopt;
  }
  const auto met_other_work = [](const Timing& sample) {
    return sample.kept_waiting > 0s || is_disturbed(sample);
  };
  if (std::ranges::none_of(samples_, met_other_work)) {
    return formatted("{} units take as long as {}", fewer, more);
  }
  if (!policy_.settles_when_busy) {
    throw Skipped("other work leaves it too little of the device to be timed");
  }
  time_lost_ = Seconds::max();
  return std::nullopt;
}

// The device's interval lies inside the host's, and short of it by no more than a launch costs.
// That cost is a guess from above, so it may explain only a small part of a batch.
bool Sampler::device_timer_is_sane() const {
  const Seconds launch_cost = std::min<Seconds>(2 * shortest_host_time_, 1ms);
  bool agrees = false;
  for (const Timing& sample : samples_) {
    const bool inside = sample.device && *sample.device > 0s && *sample.device < 1.01 * sample.host;
    if (!inside) {
      return false;
    }
    agrees = agrees || sample.host - *sample.device <=
                           0.02 * sample.host + std::min(launch_cost, 0.15 * sample.host);
  }
  return agrees;
}

Measurement Sampler::summarise() const {
  const std::vector<Timing> timings = sound_samples(samples_);
  const bool by_device = device_timer_is_sane();
  const double work = workload_.work_per_unit() * static_cast<double>(units_);
  std::vector<double> rates;
  Seconds working{};
  Seconds baseline{};
  for (const Timing& timing : timings) {
    working += timing.host;
    baseline += timing.baseline;
    const Seconds time = by_device ? *timing.device : timing.host;
    // Noise can put a baseline above the whole.
    rates.push_back(work / std::max(time - timing.baseline, time / 1000).count());
  }
  // A profile that ran out of patience has not been checked to the end.
  const Company company = policy_.settles_when_busy && is_out_of_patience()
                              ? Company::other_work
                              : company_of(samples_, policy_.quantile);
  const bool takes_turns = std::ranges::all_of(timings, can_fit_into_a_turn);
  const double rate = quantile(rates, std::max(policy_.quantile, takes_turns ? 0.8 : 0));
  Measurement measurement{.work_per_second = rate,
                          .spread = relative_spread(rates),
                          .samples = static_cast<uint32_t>(samples_.size()),
                          .clock_hz = policy_.is_steady ? highest_clock_at(rate, rates, timings)
                                                        : clock_at(rate, rates, timings),
                          .company = company,
                          .is_lost_in_noise = baseline >= working};
  if (!by_device && timings.back().device) {
    measurement.warnings.emplace_back(
        WarningTag::host_clock,
        "the device's timer is missing or disagrees with the host's, which is used");
  }
  if (company == Company::other_work) {
    measurement.warnings.push_back(busy_warning());
  }
  if (measurement.spread > noisy_spread) {
    measurement.warnings.emplace_back(
        WarningTag::noisy, formatted("the samples spread by {:.1f}%", 100 * measurement.spread));
  }
  return measurement;
}

// Level with the leader, or too far behind for another sample to help. One batch in a race can read
// 5% low, so a new leader needs more, lest a slower shape pass it.
bool Sampler::knows_its_place(double rate_to_beat) const {
  if (!policy_.is_steady || rate_to_beat == 0) {
    return false;
  }
  const Measurement so_far = summarise();
  const double share = so_far.work_per_second / rate_to_beat;
  return so_far.company == Company::none &&
         (std::abs(share - 1) < 0.005 || (share < 0.9 && keeps_its_pace()));
}

Measurement Sampler::estimate(double rate_to_beat) {
  const uint32_t wanted =
      policy_.race_samples > 0 ? policy_.race_samples : std::max(2U, policy_.min_samples / 3);
  while (samples_.empty() || (samples_.size() < wanted && sampled_time_ < policy_.budget / 2 &&
                              !is_out_of_patience() && !knows_its_place(rate_to_beat))) {
    take_sample();
  }
  Measurement so_far = summarise();
  // Two that differ on a steady device do not say which is right.
  if (policy_.is_steady && samples_.size() == 2 && so_far.company == Company::none &&
      so_far.spread > 0.01) {
    take_sample();
    return summarise();
  }
  return so_far;
}

Measurement Sampler::estimate_afresh() {
  units_ = 0;
  forget_samples();
  return estimate();
}

void Sampler::sample_enough() {
  if (policy_.fixed_samples > 0 || policy_.untimed_batches > 0) {
    start_afresh();
  }
  const auto done = [this] {
    if (policy_.fixed_samples > 0) {
      return samples_.size() >= policy_.fixed_samples;
    }
    if (sampled_time_ >= policy_.budget || is_out_of_patience()) {
      // Even past the budget, a median needs three samples unless each is very long.
      return samples_.size() >= 3 || sampled_time_ > policy_.budget + 4 * longest_batch;
    }
    return samples_.size() >= policy_.min_samples && summarise().spread <= policy_.target_spread;
  };
  const auto sample_until_done = [&] {
    while (samples_.empty() || !done()) {
      take_sample();
    }
  };
  sample_until_done();
  // A slow wake-up of the host shrinks beside a longer batch; a timer that is wrong does not.
  if (samples_.back().device > 0s && !device_timer_is_sane() && lengthen_batches()) {
    sample_until_done();
  }
}

Measurement Sampler::measure() {
  for (int sizing = 1;; ++sizing) {
    sample_enough();
    require_more_than_overhead();
    const std::optional<std::string> level = find_level_time();
    if (!level) {
      return summarise();
    }
    if (sizing == most_sizings || units_ == workload_.max_units()) {
      throw Failure(Cause::wrong_answer,
                    formatted("the time does not grow with the work: {}", *level));
    }
    // A launch cost that jumps can pass for work, and so end the batch's growth too soon.
    units_ = 0;
    forget_samples();
  }
}

Measurement Sampler::hold(Seconds duration) {
  const Seconds end = sampled_time_ + duration;
  samples_.clear();
  do {
    take_sample();
    require_more_than_overhead();
  } while (sampled_time_ < end);
  return summarise();
}

Seconds warm_up(Workload& workload, Monitor& monitor, const WarmUp& how) {
  const auto [window, least, goes_by_the_clock] = how;
  const Seconds limit =
      std::min<Seconds>(50 * window, goes_by_the_clock ? 160ms : Seconds::max()) + least;
  Sampler sampler(workload, {.batch = window / 5, .quantile = 1}, monitor);
  Seconds elapsed{};
  Seconds last_rise{};
  double best = 0;
  double highest_hz = 0;
  // A clock that has risen may be between steps, so it must stay level as long as it took to rise.
  while (elapsed < limit &&
         elapsed < std::max(least, last_rise + std::max(2 * window, last_rise)) &&
         !sampler.is_out_of_patience()) {
    const Measurement fastest = sampler.hold(window);
    elapsed = sampler.sampled_time();
    const bool may_have_risen = !goes_by_the_clock || fastest.clock_hz >= 1.015 * highest_hz;
    if (best > 0 && fastest.work_per_second > 1.015 * best && may_have_risen) {
      last_rise = elapsed;
    }
    best = std::max(best, fastest.work_per_second);
    highest_hz = std::max(highest_hz, fastest.clock_hz);
  }
  return elapsed;
}

}  // namespace clpeak
