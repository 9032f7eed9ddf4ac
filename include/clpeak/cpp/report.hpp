// The rows of one measurement.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "result.hpp"

namespace clpeak {
inline namespace cpp_v1 {

class Report : public detail::List<Result> {
 public:
  explicit Report(std::shared_ptr<const clpeak_report> handle, bool cancelled = false)
      : List(detail::copy_all<Result>(handle.get(), clpeak_report_at)),
        handle_(std::move(handle)),
        cancelled_(cancelled) {}

  // Then it has only the rows that were finished.
  bool cancelled() const noexcept { return cancelled_; }
  Seconds elapsed() const { return Seconds(clpeak_report_elapsed_seconds(handle_.get())); }
  DeviceList devices() const { return DeviceList({handle_, clpeak_report_devices(handle_.get())}); }

  // A test's best measured variant, on any device or on one.
  std::optional<Result> peak(const std::string& test) const { return peak_on(nullptr, test); }
  std::optional<Result> peak(const Device& device, const std::string& test) const {
    const clpeak_device record = detail::view_of(device);
    return peak_on(&record, test);
  }

  Text to_json() const { return Text::from(clpeak_report_to_json, handle_.get()); }

  // The format follows the extension.
  void save(const std::string& path) const {
    detail::check(clpeak_report_save(nullptr, handle_.get(), detail::c_string(path)));
  }

 private:
  std::optional<Result> peak_on(const clpeak_device* device, const std::string& test) const {
    const clpeak_result* best = clpeak_report_peak(handle_.get(), device, detail::c_string(test));
    if (best == nullptr) {
      return std::nullopt;
    }
    return Result::from(*best);
  }

  std::shared_ptr<const clpeak_report> handle_;
  bool cancelled_;
};

}  // namespace cpp_v1
}  // namespace clpeak
