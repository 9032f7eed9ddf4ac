// The calls that can be cancelled: those that reach a device, and the loading of a fleet.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "fleet.hpp"
#include "profile.hpp"
#include "relay.hpp"
#include "report.hpp"

namespace clpeak {
inline namespace cpp_v1 {

// Serves one call at a time. An exception from a callback cancels the call, which rethrows it.
class Context {
 public:
  // Loads no driver and starts no process.
  Context() : Context(ContextOptions{}) {}
  explicit Context(const ContextOptions& options)
      : relay_(std::make_shared<detail::Relay>(options)) {}
  Context(Context&&) noexcept = default;
  Context& operator=(Context&&) noexcept = default;

  // Cancels the running call or, if there is none, the next one. Safe from any thread and from a
  // signal handler. measure() then returns the rows that it has, and the others throw.
  void cancel() const noexcept { clpeak_cancel(relay_ ? relay_->context() : nullptr); }
  // Withdraws a request that no call has acted on.
  void withdraw_cancel() const noexcept {
    clpeak_withdraw_cancel(relay_ ? relay_->context() : nullptr);
  }

  DeviceList enumerate(const std::string& devices = {}) {
    return DeviceList(detail::Call(relay_).run(clpeak_device_list_destroy, clpeak_enumerate,
                                               detail::c_string(devices)));
  }

  Report measure(const std::string& devices = {}, const std::string& selected_tests = {},
                 const MeasureOptions& options = {}) {
    detail::Call call(relay_);
    const clpeak_measure_options record = call.view_of(options);
    return Report(call.run(clpeak_report_destroy, clpeak_measure, detail::c_string(devices),
                           detail::c_string(selected_tests), &record));
  }

  // These six give one test's peak on the first match of `device`, discrete GPUs first.
  Result measure_compute(const std::string& device, DataType type,
                         const MeasureOptions& options = {}) {
    return peak(clpeak_measure_compute, device, options, static_cast<clpeak_data_type>(type));
  }
  Result measure_matrix(const std::string& device, DataType type,
                        Sparsity sparsity = Sparsity::dense, const MeasureOptions& options = {}) {
    return peak(clpeak_measure_matrix, device, options, static_cast<clpeak_data_type>(type),
                static_cast<clpeak_sparsity>(sparsity));
  }
  Result measure_gemm(const std::string& device, DataType type,
                      const MeasureOptions& options = {}) {
    return peak(clpeak_measure_gemm, device, options, static_cast<clpeak_data_type>(type));
  }
  Result measure_bandwidth(const std::string& device, Bandwidth kind,
                           const MeasureOptions& options = {}) {
    return peak(clpeak_measure_bandwidth, device, options,
                static_cast<clpeak_bandwidth_kind>(kind));
  }
  Result measure_transfer(const std::string& device, Transfer kind,
                          const MeasureOptions& options = {}) {
    return peak(clpeak_measure_transfer, device, options, static_cast<clpeak_transfer_kind>(kind));
  }
  Result measure_latency(const std::string& device, Latency kind,
                         const MeasureOptions& options = {}) {
    return peak(clpeak_measure_latency, device, options, static_cast<clpeak_latency_kind>(kind));
  }

  // Of the first match of `device`, discrete GPUs first.
  Profile profile(const std::string& device = {}, const ProfileOptions& options = {}) {
    detail::Call call(relay_);
    const clpeak_profile_options record = call.view_of(options);
    return Profile::from(*call.run(clpeak_profile_destroy, clpeak_profile_create,
                                   detail::c_string(device), &record));
  }

  // Of every match; by default the CPU and every GPU.
  ProfileList profiles(const std::string& devices = {}, const ProfileOptions& options = {}) {
    detail::Call call(relay_);
    const clpeak_profile_options record = call.view_of(options);
    return ProfileList(call.run(clpeak_profile_list_destroy, clpeak_profile_list_create,
                                detail::c_string(devices), &record));
  }

  // Each path is a file as for load_report, or a folder of them.
  Fleet load_fleet(const std::vector<std::string>& paths, const FleetOptions& options = {}) {
    const std::vector<const char*> list = detail::c_strings(paths);
    const clpeak_fleet_options record{sizeof(clpeak_fleet_options), options.tolerance};
    return Fleet(detail::Call(relay_).run(clpeak_fleet_destroy, clpeak_fleet_load, list.data(),
                                          list.size(), &record));
  }

 private:
  template <class Function, class... Choices>
  Result peak(Function function, const std::string& device, const MeasureOptions& options,
              Choices... choices) {
    detail::Call call(relay_);
    const clpeak_measure_options record = call.view_of(options);
    return Result::from(
        *call.run(clpeak_result_destroy, function, detail::c_string(device), choices..., &record));
  }

  std::shared_ptr<detail::Relay> relay_;
};

}  // namespace cpp_v1
}  // namespace clpeak
