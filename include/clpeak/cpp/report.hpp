// The rows of one run, measured here or loaded from a file.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "result.hpp"

namespace clpeak {
inline namespace cpp_v1 {

enum class Format : clpeak_format {
  json = CLPEAK_FORMAT_JSON,
  csv = CLPEAK_FORMAT_CSV,
  xml = CLPEAK_FORMAT_XML,
  legacy_xml = CLPEAK_FORMAT_LEGACY_XML,
  legacy_text = CLPEAK_FORMAT_LEGACY_TEXT
};

// Where a report comes from.
struct Run {
  bool cancelled = false;
  std::string host{};
  std::string date{};  // of its start, in ISO 8601
  std::string os{};
  std::string version{};  // of the program that measured
  bool from_upstream = false;

  static Run from(const clpeak_run& record) {
    return {.cancelled = record.cancelled != 0,
            .host = record.host,
            .date = record.date,
            .os = record.os,
            .version = record.version,
            .from_upstream = record.from_upstream != 0};
  }
};

class Report : public detail::List<Result> {
 public:
  explicit Report(std::shared_ptr<const clpeak_report> handle)
      : List(detail::copy_all<Result>(handle.get(), clpeak_report_at)),
        handle_(std::move(handle)) {}

  Run run() const { return handle_ ? Run::from(*clpeak_report_run(handle_.get())) : Run{}; }
  // Then it has only the rows that were finished.
  bool cancelled() const noexcept {
    return handle_ && clpeak_report_run(handle_.get())->cancelled != 0;
  }
  Seconds elapsed() const { return Seconds(clpeak_report_elapsed_seconds(handle_.get())); }
  DeviceList devices() const { return DeviceList({handle_, clpeak_report_devices(handle_.get())}); }

  // A test's best measured variant, on any device or on the one with this selector.
  std::optional<Result> peak(const std::string& test, const std::string& device = {}) const {
    const clpeak_result* best =
        clpeak_report_peak(handle_.get(), detail::c_string(device), detail::c_string(test));
    if (best == nullptr) {
      return std::nullopt;
    }
    return Result::from(*best);
  }

  Text to_json() const { return Text::from(clpeak_report_to_json, handle_.get()); }
  Text format(Format wanted) const {
    return Text::from(clpeak_report_format, handle_.get(), static_cast<clpeak_format>(wanted));
  }

  // The extension gives the format: .json, .csv or .xml.
  void save(const std::string& path) const {
    detail::check(clpeak_report_save(nullptr, handle_.get(), detail::c_string(path)));
  }

  // For the C API. It is null after a move.
  const clpeak_report* handle() const noexcept { return handle_.get(); }

 private:
  std::shared_ptr<const clpeak_report> handle_;
};

// Takes JSON, CSV and XML, whatever the extension.
inline Report load_report(const std::string& path) {
  return Report(detail::made_by(clpeak_report_destroy, clpeak_report_load, detail::c_string(path)));
}

}  // namespace cpp_v1
}  // namespace clpeak
