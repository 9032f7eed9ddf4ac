// A device that CLBlast is timed on: its profile, its roofline, and the sets that it now uses.
#pragma once

#include <clpeak/clpeak.hpp>
#include <optional>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "protocol.hpp"

namespace clpeak::tune {

class TunedDevice {
 public:
  TunedDevice(Context& context, const TuningOptions& tuning, Profile profile);

  const Profile& profile() const { return profile_; }

  // The chosen kernels that it can run, by precision. A warning tells of those that it cannot.
  std::vector<std::pair<Precision, std::vector<std::string>>> chosen_kernels() const;
  // Every kernel's set, as a look-up gives it now.
  Settings settings(Precision precision) const;

  // The least time that the hardware allows, if the profile has the rates.
  std::optional<Seconds> roofline(const Problem& problem) const;
  bool roofline_may_be_low() const { return native_.value_or(profile_).provisional; }

  // At most `wanted`, and no more than the device's memory has room for.
  size_t children_for(const Problem& problem, size_t wanted) const;

 private:
  Context& context_;
  const TuningOptions& tuning_;
  Profile profile_;
  std::optional<Profile> native_;  // if the device is the CPU
};

// The chosen devices. Throws a Stop unless all are OpenCL's.
std::vector<TunedDevice> opencl_devices(Context& context, const Arguments& arguments);
// The same, in a run whose alarm may ring first.
std::vector<TunedDevice> devices_within_the_budget(Context& context, const Arguments& arguments);

}  // namespace clpeak::tune
