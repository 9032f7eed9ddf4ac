// `clpeak report`.
#include <algorithm>
#include <filesystem>
#include <span>

#include "cards.hpp"
#include "commands.hpp"
#include "common/quantity.hpp"
#include "common/utf8_path.hpp"
#include "display.hpp"
#include "list_display.hpp"
#include "result_display.hpp"
#include "terminal.hpp"

namespace clpeak::cli {
namespace {

// As the run itself printed it. Upstream's files do not keep a test's rows together.
void print_saved_run(const Invocation& invocation) {
  const auto& [arguments, session, outputs] = invocation;
  const auto report =
      session.make(clpeak_report_destroy, clpeak_report_load, arguments.inputs[0].c_str());
  std::vector<const clpeak_result*> rows = items_of(report.get(), clpeak_report_at);
  std::map<std::string_view, size_t> test_places;
  for (const clpeak_result* row : rows) {
    test_places.try_emplace(row->test, test_places.size());
  }
  std::ranges::stable_sort(rows, {}, [&test_places](auto* row) {
    return std::pair(row->device, test_places.at(row->test));
  });
  outputs.text() << "Measured by " << origin_of(*clpeak_report_run(report.get())) << "\n\n";
  ResultPrinter printer(outputs.text(), arguments.verbose, arguments.describe);
  for (const clpeak_result* row : rows) {
    printer.add(*row);
  }
  printer.finish();
  print_side_by_side(outputs.text(), report.get());
  print_absent_backends(outputs.text(), clpeak_report_devices(report.get()));
}

void print_group(std::ostream& out, const clpeak_group& group) {
  const uint32_t units = group.device->compute_units;
  const std::string title = std::to_string(group.member_count) + " x " + group.device->name + " (" +
                            group.device->backend +
                            (units > 0 ? ", " + counted(units, "compute unit") : "") + ')';
  out << in_style(Style::heading, printable(title)) << '\n'
      << (group.peak_count > 0 ? padded("", test_width + 2) + "    median     worst      best\n"
                               : "");
  for (const clpeak_peak_range* range : std::span(group.peaks, group.peak_count)) {
    const Scale scale = scale_for(range->median, range->unit);
    out << "  " << padded(printable(range->test), test_width);
    for (const double value : {range->median, range->worst, range->best}) {
      out << padded_left(scale.digits(value), 10);
    }
    out << "  " << scale.name
        << (range->count < group.member_count ? "  (" + std::to_string(range->count) + " of them)\n"
                                              : "\n");
  }
  out << '\n';
}

void print_outlier(std::ostream& out, const clpeak_outlier& outlier) {
  const clpeak_device& device = *outlier.device;
  std::string who = *outlier.host != '\0' ? std::string(outlier.host) + ' ' : "";
  who += std::string(device.selector) + " (" + device.name +
         (*device.pci_address != '\0' ? ", pci:" : "") + device.pci_address + ')';
  const std::string tests = *outlier.tests != '\0' ? std::string("in ") + outlier.tests : "overall";
  const std::string finding = outlier.failed_rows > 0
                                  ? counted(outlier.failed_rows, "row") + " failed " + tests
                                  : percent(outlier.ratio) + " of the median " + tests;
  out << in_style(Style::bad, outlier.failed_rows > 0 ? "failed  " : "slow    ")
      << printable(who + ": " + finding + "; " + outlier.file) << '\n';
}

void print_fleet(std::ostream& out, const clpeak_fleet* fleet) {
  const std::vector<const clpeak_group*> groups = items_of(fleet, clpeak_fleet_group_at);
  out << counted(clpeak_fleet_run_count(fleet), "run") << ", " << counted(groups.size(), "group")
      << " of equal devices\n\n";
  for (const clpeak_group* group : groups) {
    print_group(out, *group);
  }
  for (const clpeak_outlier* outlier : items_of(fleet, clpeak_fleet_outlier_at)) {
    print_outlier(out, *outlier);
  }
  if (std::ranges::all_of(groups, [](auto* group) { return group->member_count < 3; })) {
    out << "It takes three equal devices to tell an outlier.\n";
  } else if (clpeak_fleet_outlier_count(fleet) == 0) {
    out << "No device stands out from its equals.\n";
  }
}

}  // namespace

ExitStatus report_command(const Invocation& invocation) {
  const auto& [arguments, session, outputs] = invocation;
  std::vector<const char*> paths;
  for (const std::string& input : arguments.inputs) {
    paths.push_back(input.c_str());
  }
  const clpeak_fleet_options options{sizeof(clpeak_fleet_options),
                                     arguments.tolerance_percent / 100};
  const auto fleet =
      session.make(clpeak_fleet_destroy, clpeak_fleet_load, paths.data(), paths.size(), &options);
  outputs.save(FileKind::json, clpeak_fleet_to_json, fleet.get());
  outputs.save(FileKind::html, clpeak_fleet_to_html, fleet.get());
  if (paths.size() > 1 || std::filesystem::is_directory(to_path(paths[0]))) {
    print_fleet(outputs.text(), fleet.get());
    return done;
  }
  print_saved_run(invocation);
  for (const clpeak_outlier* outlier : items_of(fleet.get(), clpeak_fleet_outlier_at)) {
    print_outlier(outputs.text(), *outlier);
  }
  return done;
}

}  // namespace clpeak::cli
