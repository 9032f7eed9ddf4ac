#include "tuned_device.hpp"

#include <algorithm>
#include <utility>

#include "cli/display.hpp"
#include "cli/program.hpp"
#include "cli/tuning_profiles.hpp"
#include "subject.hpp"

namespace clpeak::tune {
namespace {

// Nothing too if the build has no CPU backend.
std::optional<Profile> native_profile(Context& context) try {
  return context.profile("cpu", {.fields = Fields::tuning});
} catch (const Error& error) {
  return error.status() == Status::cancelled ? throw : std::nullopt;
}

// A kernel without a suggestion can still be tuned, if it has candidates.
bool can_run(const Profile& profile, const ParameterSet& suggested) try {
  return !tuning_candidates(profile, suggested.kernel, suggested.precision, {}, 1).empty();
} catch (const Error&) {
  return false;  // the suggestion's reason says why
}

// "gpu" and the like mean a card under every API, of which CLBlast uses one.
std::string opencl_selectors(Context& context, const std::string& devices) {
  if (devices.empty() || devices.starts_with("opencl:")) {
    return devices;
  }
  std::vector<std::string> selectors;
  for (const Device& device : context.enumerate(devices)) {
    if (device.backend == "opencl") {
      selectors.push_back(device.selector);
    }
  }
  if (selectors.empty()) {
    throw cli::Stop(cli::bad_input, "CLBlast needs an OpenCL device, and '" + devices +
                                        "' matches none; see clpeak --list-devices");
  }
  return cli::joined(selectors, ",");
}

// Measuring again can take seconds, which would be much of a short budget. So a run that has one
// takes even a provisional profile from the cache.
std::vector<Profile> chosen_profiles(Context& context, const Arguments& arguments) {
  const std::string selectors = opencl_selectors(context, arguments.devices);
  try {
    return cli::profiles_to_tune_for(
        context, selectors, arguments.budget_seconds < 30 ? CacheMode::only : CacheMode::use);
  } catch (const Error& error) {
    return error.status() == Status::not_cached ? cli::profiles_to_tune_for(context, selectors)
                                                : throw;
  }
}

}  // namespace

std::vector<TunedDevice> opencl_devices(Context& context, const Arguments& arguments) {
  cli::require_known_kernels(arguments.tuning, false);  // before measuring
  std::vector<TunedDevice> devices;
  for (const Profile& profile : chosen_profiles(context, arguments)) {
    if (profile.device.backend != "opencl") {
      throw cli::Stop(cli::bad_input,
                      "CLBlast needs an OpenCL device, not " + profile.device.selector);
    }
    devices.emplace_back(context, arguments.tuning, profile);
  }
  return devices;
}

std::vector<TunedDevice> devices_within_the_budget(Context& context,
                                                   const Arguments& arguments) try {
  return opencl_devices(context, arguments);
} catch (const Error& error) {
  if (error.status() != Status::cancelled || cli::was_interrupted()) {
    throw;
  }
  throw cli::Stop(cli::failed,
                  "the budget ended before the device's profile was measured; give a longer "
                  "one, or run 'clpeak tuning' first");
}

TunedDevice::TunedDevice(Context& context, const TuningOptions& tuning, Profile profile)
    : context_(context),
      tuning_(tuning),
      profile_(std::move(profile)),
      native_(profile_.device.type == DeviceType::cpu ? native_profile(context) : std::nullopt) {}

std::vector<std::pair<Precision, std::vector<std::string>>> TunedDevice::chosen_kernels() const {
  const ParameterList suggested = tuning_look_up(
      profile_,
      {.no_database = true, .kernels = tuning_.kernels, .precisions = tuning_.precisions});
  std::vector<std::pair<Precision, std::vector<std::string>>> chosen;
  // Where the device lacks a precision, all its kernels have the one reason.
  std::map<std::pair<Precision, std::string>, std::vector<std::string>> lacking;
  for (const ParameterSet& set : suggested) {
    if (!can_run(profile_, set)) {
      lacking[{set.precision, set.reason}].push_back(set.kernel);
    } else if (chosen.empty() || chosen.back().first != set.precision) {
      chosen.push_back({set.precision, {set.kernel}});
    } else {
      chosen.back().second.push_back(set.kernel);
    }
  }
  for (const auto& [why, kernels] : lacking) {
    const std::string what = kernels.size() > 1 ? "precision " : kernels.front() + " in ";
    cli::warn(profile_.device.selector + ": no " + what + to_string(why.first) + ", as " +
              why.second);
  }
  return chosen;
}

Settings TunedDevice::settings(Precision precision) const {
  TuningOptions every_kernel = tuning_;
  every_kernel.kernels.clear();
  every_kernel.precisions = to_string(precision);
  Settings settings;
  for (const ParameterSet& set : context_.tuning_look_up(profile_, every_kernel)) {
    if (set.origin != Origin::none) {
      settings[set.kernel] = set.values;
    }
  }
  return settings;
}

// How near a driver for the CPU comes to the hardware depends on the kernel, so CLBlast's can beat
// the profile's.
std::optional<Seconds> TunedDevice::roofline(const Problem& problem) const {
  const std::optional<Seconds> through_the_driver = least_time(profile_, problem);
  const std::optional<Seconds> native = native_ ? least_time(*native_, problem) : std::nullopt;
  return native ? std::min(*native, through_the_driver.value_or(*native)) : through_the_driver;
}

size_t TunedDevice::children_for(const Problem& problem, size_t wanted) const {
  // Beside its operands, a child holds CLBlast's copies and a context of some 256 MiB.
  const double each = 3 * job_of(problem).bytes + (256 << 20);
  const double room = static_cast<double>(profile_.device.memory_bytes) / 2;
  return std::clamp<size_t>(static_cast<size_t>(room / each), 1, wanted);
}

}  // namespace clpeak::tune
