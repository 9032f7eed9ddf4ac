// A survey of many runs: groups of like devices, and the members that stand out.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "device.hpp"

namespace clpeak {
inline namespace cpp_v1 {

// One test's peaks across a group, in `unit` with no prefix.
struct PeakRange {
  std::string test{};
  Unit unit{};
  double median = 0;
  double worst = 0;
  double best = 0;
  std::uint32_t count = 0;  // of the members that measured it

  static PeakRange from(const clpeak_peak_range& record) {
    return {.test = record.test,
            .unit = static_cast<Unit>(record.unit),
            .median = record.median,
            .worst = record.worst,
            .best = record.best,
            .count = record.count};
  }
};

struct Group {
  Device device{};  // its first member
  std::uint32_t member_count = 0;
  std::vector<PeakRange> peaks{};

  static Group from(const clpeak_group& record) {
    Group group{.device = Device::from(*record.device), .member_count = record.member_count};
    for (std::uint32_t index = 0; index < record.peak_count; ++index) {
      group.peaks.push_back(PeakRange::from(*record.peaks[index]));
    }
    return group;
  }
};

struct Outlier {
  std::string file{};
  std::string host{};
  Device device{};
  std::string tests{};            // a selector; empty for the device as a whole
  double ratio = 0;               // to the group's median
  std::uint32_t failed_rows = 0;  // if any, the finding is about them

  static Outlier from(const clpeak_outlier& record) {
    return {.file = record.file,
            .host = record.host,
            .device = Device::from(*record.device),
            .tests = record.tests,
            .ratio = record.ratio,
            .failed_rows = record.failed_rows};
  }
};

struct FleetOptions {
  double tolerance = 0;  // a loss below this share is never named; 0 means 0.05
};

class Fleet {
 public:
  explicit Fleet(std::shared_ptr<const clpeak_fleet> handle) : handle_(std::move(handle)) {}

  std::size_t run_count() const noexcept { return clpeak_fleet_run_count(handle_.get()); }
  std::vector<Group> groups() const {
    return detail::copy_all<Group>(handle_.get(), clpeak_fleet_group_at);
  }
  // The worst come first.
  std::vector<Outlier> outliers() const {
    return detail::copy_all<Outlier>(handle_.get(), clpeak_fleet_outlier_at);
  }

  Text to_json() const { return Text::from(clpeak_fleet_to_json, handle_.get()); }
  Text to_html() const { return Text::from(clpeak_fleet_to_html, handle_.get()); }

 private:
  std::shared_ptr<const clpeak_fleet> handle_;
};

}  // namespace cpp_v1
}  // namespace clpeak
