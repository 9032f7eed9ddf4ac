#include "tuning_choice.hpp"

namespace clpeak::cli {

Owned<clpeak_profile_list> profiles_for_tuning(const Session& session, const std::string& devices) {
  const clpeak_profile_options options{.struct_size = sizeof(clpeak_profile_options),
                                       .fields = CLPEAK_FIELDS_TUNING};
  const std::string selector =
      !devices.empty()
          ? devices
          : session.make(clpeak_profile_destroy, clpeak_profile_create, "opencl", &options)
                ->device->selector;
  auto list = session.make(clpeak_profile_list_destroy, clpeak_profile_list_create,
                           selector.c_str(), &options);
  if (clpeak_profile_list_size(list.get()) == 0) {
    const clpeak_backend* backend =
        clpeak_device_list_backend_at(clpeak_profile_list_devices(list.get()), 0);
    const std::string reason = backend != nullptr ? backend->reason : "";
    throw Stop(bad_input,
               "no device matches '" + selector + (reason.empty() ? "'" : "': " + reason));
  }
  return list;
}

}  // namespace clpeak::cli
