// The commands that only pass files to the library.
#include <algorithm>
#include <iostream>

#include "cli/display.hpp"
#include "commands.hpp"
#include "core/text.hpp"

namespace clpeak::tune {

cli::ExitStatus import_files(const cli::Session& session, const Arguments& arguments) {
  std::vector<const char*> paths(arguments.files.size());
  std::ranges::transform(arguments.files, paths.begin(), [](auto& file) { return file.c_str(); });
  const clpeak_tuning_options options = arguments.choice.options();
  const auto list = session.make(clpeak_tuning_entry_list_destroy, clpeak_tuning_import,
                                 paths.data(), paths.size(), &options);
  if (clpeak_tuning_entry_list_size(list.get()) == 0) {
    throw cli::Stop(cli::bad_input, "the files hold nothing of these kernels and precisions");
  }
  for (const clpeak_tuning_entry* entry : cli::items_of(list.get(), clpeak_tuning_entry_list_at)) {
    std::cout << cli::printable(entry->device_name) << ": " << entry->kernel << ' '
              << clpeak_precision_name(entry->precision) << ' ' << entry->parameters << '\n';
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
