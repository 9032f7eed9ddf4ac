// One request for profiles: asks the cache, and measures what it lacks.
#pragma once

#include "api/call.hpp"
#include "profile/cache.hpp"

namespace clpeak {

struct Profiles {
  Inventory inventory;
  std::vector<Readings> readings;     // one for each of the inventory's devices
  std::vector<clpeak_fields> failed;  // likewise
  clpeak_fields fields = 0;           // that were asked for
  bool from_cache = false;
};

class Profiler {
 public:
  Profiler(clpeak_context& context, const clpeak_profile_options* options,
           DeviceSelection selection, Call::Matches matches);

  Profiles run();

 private:
  using Records = std::map<std::string, BackendRecord>;

  std::optional<Profiles> from_the_cache();
  clpeak_fields missing_from(const Profiles& known) const;
  Profiles measure(clpeak_fields fields);
  void keep(BackendRecord& record);
  Profiles profiles_of(Inventory inventory, const Records& records) const;

  clpeak_context& context_;
  clpeak_profile_options options_;
  DeviceSelection selection_;
  Call::Matches matches_;
  ProfileCache cache_;
};

}  // namespace clpeak
