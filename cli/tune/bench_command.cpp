// Times routines or kernels with CLBlast's built-in parameters and with a look-up's.
#include <algorithm>
#include <cctype>
#include <iterator>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "bench_file.hpp"
#include "cli/device_display.hpp"
#include "cli/display.hpp"
#include "commands.hpp"
#include "crew.hpp"
#include "subject.hpp"
#include "tuned_device.hpp"

namespace clpeak::tune {
namespace {

struct Row {
  Subject subject;
  std::vector<Settings> contenders;  // built-in, then tuned
};

std::vector<Routine> routines_named(std::string list) {
  tuning_entries({.no_database = true, .routines = list});  // refuses a name, and gives the nearest
  std::ranges::transform(list, list.begin(), [](unsigned char letter) {
    return static_cast<char>(letter == ',' ? ' ' : std::toupper(letter));
  });
  std::istringstream words(list);
  const std::set<std::string> names{std::istream_iterator<std::string>(words), {}};
  std::vector<Routine> chosen = routines();
  if (!names.empty() && !names.contains("ALL")) {
    std::erase_if(chosen, [&](const Routine& routine) { return !names.contains(routine.name); });
  }
  return chosen;
}

class Bench {
 public:
  Bench(Context& context, const Arguments& arguments)
      : context_(context),
        arguments_(arguments),
        routines_(routines_named(arguments.routines)),
        file_(arguments.json_file) {}

  cli::ExitStatus run() {
    return file_.fill(opencl_devices(context_, arguments_),
                      [this](const TunedDevice& device) { time_device(device); });
  }

 private:
  std::vector<Row> rows_for(const TunedDevice& device) const {
    std::vector<Row> rows;
    const auto chosen = device.chosen_kernels();
    for (const auto& [precision, kernels] : chosen) {
      const Settings tuned = device.settings(precision);
      if (arguments_.tuning.kernels.empty()) {
        const Sizing sizing{precision, arguments_.size, routines_.size() == 1};
        for (const Routine& routine : routines_) {
          if (const auto subject = routine_subject(device.profile(), routine, sizing)) {
            rows.push_back({*subject, {{}, tuned}});
          }
        }
        continue;
      }
      // One kernel changes, among others that are as they will be used.
      const Sizing sizing{precision, arguments_.size, kernels.size() == 1};
      for (const std::string& kernel : kernels) {
        if (const auto subject = kernel_subject(device.profile(), kernel, sizing)) {
          rows.push_back({*subject, {2, subject->steered(tuned)}});
          rows.back().contenders.front().erase(kernel);
        }
      }
    }
    if (rows.empty() && !chosen.empty()) {
      throw cli::Stop(cli::bad_input,
                      "CLBlast has none of these in the precision " + arguments_.tuning.precisions);
    }
    return rows;
  }

  void time_device(const TunedDevice& device) {
    const std::vector<Row> rows = rows_for(device);
    if (rows.empty()) {
      return;
    }
    text_ << cli::heading(device.profile().device) << '\n'
          << cli::padded_left("n", 33)
          << "    built-in, of roofline        tuned, of roofline    gain" << std::endl;
    size_t children = arguments_.jobs;
    for (const Row& row : rows) {
      children = device.children_for(row.subject.problem, children);
    }
    ClblastCrew crew(context_, device.profile().device.selector,
                     Seconds(arguments_.timeout_seconds));
    for (size_t first = 0; first < rows.size(); first += children) {
      std::vector<Request> requests;
      for (size_t index = first; index < std::min(first + children, rows.size()); ++index) {
        requests.push_back(
            {Request::Task::check, {rows[index].subject.problem}, rows[index].contenders, 0.5});
      }
      const std::vector<Outcome> checks = crew.ask_each(requests);
      for (size_t child = 0; child < requests.size(); ++child) {
        requests[child].task = Request::Task::time;
        report(device, rows[first + child],
               checks[child].failure.empty() ? crew.ask(child, requests[child]) : checks[child]);
      }
    }
  }

  void report(const TunedDevice& device, const Row& row, const Outcome& outcome) {
    const Problem& problem = row.subject.problem;
    const std::string precision = to_string(problem.precision);
    nlohmann::ordered_json& object = file_.add_row(device, row.subject);
    text_ << "  " << cli::padded(row.subject.name, 19) << precision
          << cli::padded_left(std::to_string(problem.n), 11);
    if (file_.report_failure(outcome)) {
      return;
    }
    const std::optional<Seconds> roofline = device.roofline(problem);
    for (const size_t index : {0, 1}) {
      const double seconds = outcome.seconds.at(index);
      const auto [rate, unit] = rate_of(problem, seconds);
      object["unit"] = unit == Unit::flops ? "flops" : "bytes_per_second";
      nlohmann::ordered_json& side =
          object[index == 0 ? "built_in" : "tuned"] = {{"seconds", seconds}, {"rate", rate}};
      if (roofline) {
        side["share_of_roofline"] = roofline->count() / seconds;
      }
      text_ << "   " << cli::quantity(rate, unit)
            << cli::padded_left(roofline ? percent(roofline->count() / seconds) : "", 7);
    }
    const double gain = outcome.seconds[0] / outcome.seconds[1];
    object["gain"] = gain;
    text_ << cli::padded_left(with_places(gain, 2), 7) << 'x' << std::endl;
  }

  Context& context_;
  const Arguments& arguments_;
  std::vector<Routine> routines_;
  BenchFile file_;
  std::ostream& text_ = file_.text();
};

}  // namespace

cli::ExitStatus bench_command(Context& context, const Arguments& arguments) {
  return Bench(context, arguments).run();
}

}  // namespace clpeak::tune
