// Shares the budget out among the kernels, and tells what each search finds.
#include <algorithm>
#include <iostream>
#include <utility>

#include "alarm.hpp"
#include "cli/device_display.hpp"
#include "cli/display.hpp"
#include "cli/program.hpp"
#include "cli/terminal.hpp"
#include "commands.hpp"
#include "progress.hpp"
#include "search.hpp"
#include "tasks.hpp"

namespace clpeak::tune {
namespace {

// Such as "12.3 GB/s, 80% of the roofline, 1.20x built-in".
std::string summary_of(const TunedDevice& device, const Subject& subject,
                       const SearchStanding& found) {
  std::string text;
  if (!subject.recipe.is_threshold) {
    const auto [rate, unit] = rate_of(subject.problem, found.best_time.count());
    text = with_unit(rate, static_cast<clpeak_unit>(unit)) + ", ";
    if (const auto roofline = device.roofline(subject.problem)) {
      text += with_places(100 * *roofline / found.best_time, 0) + "% of the roofline, ";
    }
  }
  if (found.built_in_time == Seconds::zero()) {
    return text + "built-in fails (" + cli::printable(found.built_in_failure) + ')';
  }
  return text + with_places(found.built_in_time / found.best_time, 2) + "x built-in";
}

class Tuner {
 public:
  Tuner(Context& context, const Arguments& arguments) : context_(context), arguments_(arguments) {}

  cli::ExitStatus run() {
    if (!arguments_.tuning.database.empty()) {
      check_output_path(arguments_.tuning.database);
    }
    const Alarm alarm(context_, time_left());
    plan();
    for (size_t device = 0; device < devices_.size() && !is_halted_; ++device) {
      tune_device(devices_[device], tasks_[device]);
    }
    cli::erase_progress_line();
    if (!unfinished_.empty()) {
      std::cerr << (cli::was_interrupted() ? "Interrupted" : "The budget ended") << " before "
                << cli::joined(unfinished_, ", ") << "; the next run goes on from here.\n";
    }
    if (cli::was_interrupted()) {
      return cli::interrupted;
    }
    return a_task_failed_ || (!has_saved_ && !unfinished_.empty()) ? cli::failed : cli::done;
  }

 private:
  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

  // It stays above 0, which would mean no limit.
  Seconds time_left() const {
    return std::max(usable_part_of(arguments_.budget_seconds) - elapsed(), Seconds(1e-9));
  }

  void plan() {
    devices_ = devices_within_the_budget(context_, arguments_);
    for (const TunedDevice& device : devices_) {
      for (const Task& task : tasks_.emplace_back(tasks_for(device, arguments_))) {
        weight_left_ += task.subject.recipe.weight;
        unfinished_.push_back(task.title());
      }
    }
  }

  void tune_device(const TunedDevice& device, const std::vector<Task>& tasks) {
    if (tasks.empty()) {
      return;
    }
    std::cout << cli::heading(device.profile().device) << std::endl;
    ClblastCrew crew(context_, device.profile().device.selector,
                     Seconds(arguments_.timeout_seconds));
    for (size_t task = 0; task < tasks.size() && !is_halted_; ++task) {
      tune_kernel(device, crew, tasks[task]);
      weight_left_ -= tasks[task].subject.recipe.weight;
    }
  }

  void tune_kernel(const TunedDevice& device, ClblastCrew& crew, const Task& task) {
    const Subject& subject = task.subject;
    show_progress(device, task, {});
    SearchStanding found;
    Outcome own;
    const bool is_finished = unless_cancelled([&] {
      own = crew.ask(0, {Request::Task::tell_built_in, {subject.problem}, {{{subject.name, {}}}}});
      if (!own.failure.empty()) {
        return report_failure(task, own.why(), own.timed_out);
      }
      StepRunner runner(crew, subject, device.settings(subject.problem.precision));
      Search search = start_search(device, subject, own.built_in.at(subject.name));
      while (const auto step = search.next()) {
        search.tell(runner.costs_of(*step));
        const uint32_t rounds_before = std::exchange(found, search.so_far()).round_count;
        if (found.round_count > rounds_before) {
          show_progress(device, task, found);
        }
      }
      if (found.state == SearchState::failed) {
        report_failure(task, found.reason, runner.last_step_timed_out());
      }
    });
    is_halted_ = !is_finished || found.state == SearchState::cut_short;
    if (found.best) {
      report_result(device, task, found, own.built_in.at(subject.name));
    }
  }

  Search start_search(const TunedDevice& device, const Subject& subject,
                      const Values& built_in) const {
    const Problem& problem = subject.problem;
    const auto roofline = device.roofline_may_be_low() ? std::nullopt : device.roofline(problem);
    const SearchOptions options{
        .width = static_cast<uint32_t>(device.children_for(problem, arguments_.jobs)),
        .built_in = {.kernel = subject.name, .precision = problem.precision, .values = built_in},
        .tuner = tuner_name,
        .size = problem.n,
        .time = time_left() * subject.recipe.weight / weight_left_,
        .deadline = time_left(),
        .roofline = roofline.value_or(Seconds())};
    return context_.search(device.profile(), options, arguments_.tuning);
  }

  void show_progress(const TunedDevice& device, const Task& task,
                     const SearchStanding& found) const {
    const std::string line = '[' + with_places(elapsed().count(), 0) + " of " +
                             with_places(arguments_.budget_seconds, 0) + " s] " + task.title() +
                             ": " + std::to_string(found.trial_count) + " tried" +
                             (found.best ? ", " + summary_of(device, task.subject, found) : "");
    show_progress_line(line, arguments_.verbose);
  }

  void conclude(const Task& task, const std::string& outcome) {
    cli::erase_progress_line();
    unfinished_.erase(std::ranges::find(unfinished_, task.title()));
    std::cout << "  " << task.title() << " at " << task.subject.problem.n << ": " << outcome
              << std::endl;
  }

  void report_failure(const Task& task, const std::string& why, bool timed_out) {
    a_task_failed_ = true;
    conclude(task, "nothing saved: " + cli::printable(why) +
                       (timed_out ? "; try a longer --timeout" : ""));
  }

  void report_result(const TunedDevice& device, const Task& task, const SearchStanding& found,
                     const Values& built_in) {
    has_saved_ = true;
    const Subject& subject = task.subject;
    const uint32_t failures = found.failure_count;
    const ParameterSet& best = found.best.value();
    std::string counts = std::to_string(found.trial_count - failures) + " verified";
    counts += failures > 0 ? ", " + std::to_string(failures) + " failed" : "";
    counts += found.state == SearchState::near_roofline ? "; stopped near the roofline" : "";
    conclude(task, summary_of(device, subject, found) + "; " + counts + "\n    " + best.parameters);
    const ParameterSet given =
        tuning_look_up(device.profile(), {.database = arguments_.tuning.database,
                                          .kernels = subject.name,
                                          .precisions = to_string(best.precision)})[0];
    const bool is_given = given.origin != Origin::none;
    if ((is_given ? given.values : built_in) != best.values) {
      std::cout << "    It is saved, but look-ups give "
                << (task.largest_stored_size > subject.problem.n
                        ? "what was tuned at " + std::to_string(task.largest_stored_size)
                        : "another set")
                << ": " << (is_given ? given.parameters : "CLBlast's own") << std::endl;
    }
  }

  Context& context_;
  const Arguments& arguments_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::vector<TunedDevice> devices_;
  std::vector<std::vector<Task>> tasks_;  // of each device
  double weight_left_ = 0;
  std::vector<std::string> unfinished_;
  bool is_halted_ = false;
  bool has_saved_ = false;
  bool a_task_failed_ = false;
};

}  // namespace

cli::ExitStatus tune_command(Context& context, const Arguments& arguments) {
  return Tuner(context, arguments).run();
}

}  // namespace clpeak::tune
