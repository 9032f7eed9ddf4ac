// What the commands share, and the two that only pass files to the library.
#include "commands.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include "cli/display.hpp"
#include "core/text.hpp"

namespace clpeak::tune {

cli::Owned<clpeak_profile_list> opencl_profiles(const cli::Session& session,
                                                const Arguments& arguments) {
  arguments.choice.entries(session,
                           nullptr);  // refuses bad names and a damaged file before measuring
  // "gpu" and the like mean a card under every API, of which CLBlast uses one.
  std::vector<std::string> selectors;
  if (!arguments.devices.empty() && !arguments.devices.starts_with("opencl:")) {
    const auto list =
        session.make(clpeak_device_list_destroy, clpeak_enumerate, arguments.devices.c_str());
    for (size_t index = 0; index < clpeak_device_list_size(list.get()); ++index) {
      if (const clpeak_device& device = *clpeak_device_list_at(list.get(), index);
          device.backend == std::string_view("opencl")) {
        selectors.emplace_back(device.selector);
      }
    }
    if (selectors.empty()) {
      throw cli::Stop(cli::bad_input,
                      concat("CLBlast needs an OpenCL device, and ", in_quotes(arguments.devices),
                             " matches none; see clpeak --list-devices"));
    }
  }
  auto profiles = cli::profiles_for_tuning(
      session, selectors.empty() ? arguments.devices : join(selectors, ","));
  for (size_t index = 0; index < clpeak_profile_list_size(profiles.get()); ++index) {
    if (const clpeak_device& device = *clpeak_profile_list_at(profiles.get(), index)->device;
        device.backend != std::string_view("opencl")) {
      throw cli::Stop(cli::bad_input,
                      concat("CLBlast needs an OpenCL device, not ", device.selector));
    }
  }
  return profiles;
}

std::vector<Chosen> chosen_for(const cli::Session& session, const Arguments& arguments,
                               const clpeak_profile& profile) {
  const auto list = arguments.choice.look_up(session, profile);
  std::vector<Chosen> chosen;
  for (size_t index = 0; index < clpeak_parameter_list_size(list.get()); ++index) {
    const clpeak_parameter_set& set = *clpeak_parameter_list_at(list.get(), index);
    if (chosen.empty() || chosen.back().precision != set.precision) {
      chosen.push_back({set.precision});
    }
    if (set.origin != CLPEAK_ORIGIN_NONE) {
      chosen.back().kernels.emplace_back(set.kernel);
    }
  }
  std::string last_reason;
  for (size_t index = 0; index < clpeak_parameter_list_size(list.get()); ++index) {
    const clpeak_parameter_set& set = *clpeak_parameter_list_at(list.get(), index);
    const bool none_runs =
        std::ranges::find(chosen, set.precision, &Chosen::precision)->kernels.empty();
    const std::string reason =
        concat(profile.device->selector, ": no ", none_runs ? "precision" : set.kernel,
               none_runs ? " " : " in ", clpeak_precision_name(set.precision), ", as ", set.reason);
    if (set.origin == CLPEAK_ORIGIN_NONE && std::exchange(last_reason, reason) != reason) {
      session.log(CLPEAK_LOG_WARNING, reason);
    }
  }
  std::erase_if(chosen, [](const Chosen& one) { return one.kernels.empty(); });
  return chosen;
}

cli::ExitStatus import_files(const cli::Session& session, const Arguments& arguments) {
  std::vector<const char*> paths(arguments.files.size());
  std::ranges::transform(arguments.files, paths.begin(), [](auto& file) { return file.c_str(); });
  const clpeak_tuning_options options = arguments.choice.options();
  const auto list = session.make(clpeak_tuning_entry_list_destroy, clpeak_tuning_import,
                                 paths.data(), paths.size(), &options);
  if (clpeak_tuning_entry_list_size(list.get()) == 0) {
    throw cli::Stop(cli::bad_input, "the files hold nothing of these kernels and precisions");
  }
  for (size_t index = 0; index < clpeak_tuning_entry_list_size(list.get()); ++index) {
    const clpeak_tuning_entry& entry = *clpeak_tuning_entry_list_at(list.get(), index);
    std::cout << cli::printable(entry.device_name) << ": " << entry.kernel << ' '
              << clpeak_precision_name(entry.precision) << ' ' << entry.parameters << '\n';
  }
  return cli::done;
}

cli::ExitStatus export_files(const cli::Session& session, const Arguments& arguments) {
  cli::Owned<clpeak_device_list> devices(nullptr, clpeak_device_list_destroy);
  if (!arguments.devices.empty()) {
    devices = session.make(clpeak_device_list_destroy, clpeak_enumerate, arguments.devices.c_str());
    if (const size_t count = clpeak_device_list_size(devices.get()); count != 1) {
      throw cli::Stop(cli::bad_input, concat("--devices must name one device here, not ", count));
    }
  }
  const auto list = arguments.choice.entries(session, clpeak_device_list_at(devices.get(), 0));
  if (clpeak_tuning_entry_list_size(list.get()) == 0) {
    throw cli::Stop(cli::bad_input, "the database has no such entry to export");
  }
  std::cout << clpeak_text_string(session
                                      .make(clpeak_text_destroy, clpeak_tuning_entry_list_export,
                                            list.get(), arguments.format, arguments.folder.c_str())
                                      .get());
  return cli::done;
}

}  // namespace clpeak::tune
