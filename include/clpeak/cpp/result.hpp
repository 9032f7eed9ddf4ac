// One row of a measurement.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "device.hpp"
#include "seconds.hpp"

namespace clpeak {
inline namespace cpp_v1 {

// A moment of a sustained run.
struct TimePoint {
  Seconds under_load{};
  double value = 0;
  double clock_mhz = 0;
  double watts = 0;
  double celsius = 0;
};

// One working set of a sweep for the caches.
struct CurvePoint {
  std::uint64_t bytes = 0;
  Seconds latency{};
  std::string level{};
};

struct Result {
  ResultStatus status{};
  std::string test{};
  std::string variant{};
  Device device{};
  double value = 0;  // in `unit`, with no prefix; 0 unless the status is ok
  Unit unit{};
  bool higher_is_better = false;
  std::string reason{};
  Cause cause{};
  bool verified = false;
  std::uint32_t samples = 0;
  std::uint32_t threads = 0;
  double spread = 0;
  double clock_mhz = 0;
  double ceiling = 0;
  std::string shape{};
  std::vector<std::string> warnings{};
  std::uint32_t revision = 0;
  std::vector<TimePoint> timeline{};
  std::vector<CurvePoint> curve{};
  std::uint64_t working_set_bytes = 0;
  std::uint64_t advertised_cache_bytes = 0;
  std::uint64_t effective_cache_bytes = 0;

  bool ok() const { return status == ResultStatus::ok; }

  // The value of a test that measures time.
  Seconds time() const {
    if (unit != Unit::seconds) {
      throw Error(Status::invalid_argument, (test + " measures a rate, not a time").c_str());
    }
    return Seconds(value);
  }

  static Result from(const clpeak_result& record) {
    Result result{.status = static_cast<ResultStatus>(record.status),
                  .test = record.test,
                  .variant = record.variant,
                  .device = Device::from(*record.device),
                  .value = record.value,
                  .unit = static_cast<Unit>(record.unit),
                  .higher_is_better = record.higher_is_better != 0,
                  .reason = record.reason,
                  .cause = static_cast<Cause>(record.cause),
                  .verified = record.verified != 0,
                  .samples = record.samples,
                  .threads = record.threads,
                  .spread = record.spread,
                  .clock_mhz = record.clock_mhz,
                  .ceiling = record.ceiling,
                  .shape = record.shape,
                  .warnings = {record.warnings, record.warnings + record.warning_count},
                  .revision = record.revision,
                  .working_set_bytes = record.working_set_bytes,
                  .advertised_cache_bytes = record.advertised_cache_bytes,
                  .effective_cache_bytes = record.effective_cache_bytes};
    for (std::uint32_t index = 0; index < record.timeline_count; ++index) {
      const clpeak_time_point& point = *record.timeline[index];
      result.timeline.push_back(
          {Seconds(point.seconds), point.value, point.clock_mhz, point.watts, point.celsius});
    }
    for (std::uint32_t index = 0; index < record.curve_count; ++index) {
      const clpeak_curve_point& point = *record.curve[index];
      result.curve.push_back({point.bytes, Seconds(point.seconds), point.level});
    }
    return result;
  }
};

}  // namespace cpp_v1
}  // namespace clpeak
