// Start-up profiles, and the answers that they give.
#pragma once

#include <cstdint>

#include "device.hpp"
#include "enums.hpp"

namespace clpeak {
inline namespace cpp_v1 {

// The roofline. Throws with Status::not_measured if the job needs a field that is 0. The answers
// follow the profile's members, so change them to ask about a device that is not there.
inline Estimate Profile::estimate(const Job& job) const {
  auto answer = detail::blank<clpeak_estimate>();
  detail::check(detail::call_c(clpeak_profile_estimate, nullptr, *this, job, &answer));
  return Estimate::from(answer);
}

// How many of `item` fit into `time` as one batch, which pays for the item's launches once.
inline std::uint64_t Profile::batch_size(const Job& item, Seconds time) const {
  std::uint64_t items = 0;
  detail::check(detail::call_c(clpeak_profile_batch_size, nullptr, *this, item, time, &items));
  return items;
}

struct Choice {
  Profile profile{};
  Estimate estimate{};
};

class ProfileList : public detail::List<Profile, clpeak_profile_list, clpeak_profile_list_at> {
 public:
  using List::List;

  // The profile with the shortest estimate, passing over those that lack a field.
  Choice best(const Job& job) const {
    const clpeak_profile* profile = nullptr;
    auto answer = detail::blank<clpeak_estimate>();
    detail::check(
        detail::call_c(clpeak_profile_list_best, nullptr, handle_.get(), job, &profile, &answer));
    return {Profile::from(*profile), Estimate::from(answer)};
  }

  DeviceList devices() const {
    return DeviceList({handle_, clpeak_profile_list_devices(handle_.get())});
  }
  Text to_json() const { return Text::from(clpeak_profile_list_to_json, handle_.get()); }
};

// The matches in a file of profiles; by default all of them, discrete GPUs first.
inline ProfileList load_profiles(const std::string& path, const std::string& devices = {}) {
  return ProfileList(
      detail::made_by(clpeak_profile_list_destroy, clpeak_profile_list_load, path, devices));
}

}  // namespace cpp_v1
}  // namespace clpeak
