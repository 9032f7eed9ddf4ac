// Tunes GEMM for the user's shapes. Each round tries one plan in each child, on the shapes with the
// most to gain.
#include <deque>
#include <iostream>

#include "alarm.hpp"
#include "cli/device_display.hpp"
#include "cli/display.hpp"
#include "cli/program.hpp"
#include "cli/terminal.hpp"
#include "commands.hpp"
#include "crew.hpp"
#include "progress.hpp"
#include "shape_search.hpp"

namespace clpeak::tune {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double racing_seconds = 0.03;
constexpr double confirming_seconds = 0.1;
// Then the built-in set, or the driver, is more likely at fault than the plans.
constexpr size_t most_failed_openings = 3;

// The search of one device's shapes.
class ShapeTuner {
 public:
  ShapeTuner(Context& context, const Arguments& arguments, const TunedDevice& device)
      : context_(context),
        arguments_(arguments),
        device_(device),
        crew_(context, device.profile().device.selector, Seconds(arguments.timeout_seconds)) {
    const std::vector<ShapeJob> jobs = shape_jobs(device, arguments);
    children_ = children_for(device, jobs, arguments.jobs);
    for (const ShapeJob& job : jobs) {
      searches_.emplace_back(device, job);
      if (const Precision precision = job.subject.problem.precision;
          !general_.contains(precision)) {
        general_[precision] = device.settings(precision);
      }
    }
  }

  void run_until(Clock::time_point end) {
    Clock::duration last_round{};
    for (auto start = Clock::now(); start + last_round / 2 < end; start = Clock::now()) {
      const std::vector<Try> tries = next_tries();
      if (tries.empty()) {
        return;
      }
      carry_out(tries);
      last_round = Clock::now() - start;
      show_progress(end - Clock::now());
    }
  }

  // False unless every shape has a result.
  bool report() const {
    cli::erase_progress_line();
    std::cout << cli::heading(device_.profile().device) << '\n';
    for (const ShapeSearch& search : searches_) {
      std::cout << "  " << search.job().title() << ": ";
      if (search.has_a_time()) {
        const auto [rate, unit] = rate_of(search.job().subject.problem, search.seconds());
        std::cout << with_unit(rate, static_cast<clpeak_unit>(unit)) << ", "
                  << with_places(search.built_in_seconds() / search.seconds(), 2) << "x built-in; "
                  << search.trial_count() << " tried\n    " << text_of(search.leader()) << '\n';
      } else {
        const std::string failure = search.first_failure();
        std::cout << "nothing saved: "
                  << (failure.empty() ? "the run ended first" : cli::printable(failure)) << '\n';
      }
    }
    return std::ranges::all_of(searches_, &ShapeSearch::has_a_time);
  }

 private:
  struct Try {
    ShapeSearch* search;
    Values plan;
    bool opens;  // it is the shape's first plan, and races the built-in sets
  };

  Settings with(const ShapeSearch& search, const Values& plan) const {
    Settings settings = general_.at(search.job().subject.problem.precision);
    settings[plan_kernel] = plan;
    return settings;
  }

  std::vector<Try> next_tries() {
    std::vector<Try> tries;
    for (ShapeSearch& search : searches_) {
      if (!search.has_a_time() && search.trial_count() < most_failed_openings &&
          !search.has_tried(search.leader()) && tries.size() < children_) {
        tries.push_back({&search, search.leader(), true});
      }
    }
    const auto promise = [this](const ShapeSearch& one) {
      return one.has_a_time() && one.taken_count() < arguments_.most_plans ? one.promise() : 0;
    };
    while (tries.size() < children_ && !searches_.empty()) {
      ShapeSearch& best = *std::ranges::max_element(searches_, {}, promise);
      if (promise(best) == 0) {
        break;
      }
      tries.push_back({&best, best.take_next(), false});
    }
    return tries;
  }

  std::vector<Settings> contenders_of(const Try& one) const {
    return {one.opens ? Settings() : with(*one.search, one.search->leader()),
            with(*one.search, one.plan)};
  }

  void carry_out(const std::vector<Try>& tries) {
    std::vector<Request> checks;
    for (const Try& one : tries) {
      checks.push_back(one.search->job().request(Request::Task::check, contenders_of(one)));
    }
    const std::vector<Outcome> outcomes = crew_.ask_each(checks);
    for (size_t child = 0; child < tries.size(); ++child) {
      const Try& one = tries[child];
      note(one, outcomes[child].failure.empty() ? race(one, child) : outcomes[child]);
      if (one.search->has_a_time()) {
        context_.tuning_store(one.search->entry(), one.search->job().options,
                              &device_.profile().device);
      }
    }
  }

  // A challenger must win twice, as one race in dozens is won by chance.
  Outcome race(const Try& one, size_t child) {
    const auto time_for = [&](double seconds) {
      return crew_.ask(child,
                       one.search->job().request(Request::Task::time, contenders_of(one), seconds));
    };
    const Outcome first = time_for(racing_seconds);
    const bool wins = !one.opens && first.failure.empty() &&
                      first.seconds.at(1) < clear_win * first.seconds.at(0);
    return wins ? time_for(confirming_seconds) : first;
  }

  static void note(const Try& one, const Outcome& outcome) {
    if (!outcome.failure.empty()) {
      one.search->note_failure(one.plan, outcome.why());
    } else if (one.opens) {
      one.search->note_opening(outcome.seconds.at(0), outcome.seconds.at(1));
    } else {
      one.search->note_race(one.plan, outcome.seconds.at(0), outcome.seconds.at(1));
    }
    cli::note_if_verbose(one.search->job().title() + ' ' + text_of(one.plan) + ": " +
                         (outcome.failure.empty()
                              ? with_places(1e3 * outcome.seconds.at(1), 4) + " ms"
                              : outcome.why()));
  }

  void show_progress(Seconds left) const {
    size_t trials = 0;
    for (const ShapeSearch& search : searches_) {
      trials += search.trial_count();
    }
    const std::string line = std::to_string(trials) + " plans tried, " +
                             with_places(std::max(left.count(), 0.0), 0) + " s left";
    show_progress_line(line, arguments_.verbose);
  }

  Context& context_;
  const Arguments& arguments_;
  const TunedDevice& device_;
  ClblastCrew crew_;
  size_t children_ = 1;
  std::deque<ShapeSearch> searches_;
  std::map<Precision, Settings> general_;
};

}  // namespace

cli::ExitStatus tune_shapes_command(Context& context, const Arguments& arguments) {
  if (!arguments.tuning.database.empty()) {
    check_output_path(arguments.tuning.database);
  }
  const Seconds usable = usable_part_of(arguments.budget_seconds);
  const auto end = Clock::now() + std::chrono::duration_cast<Clock::duration>(usable);
  const Alarm alarm(context, usable);
  const std::vector<TunedDevice> devices = devices_within_the_budget(context, arguments);
  bool has_every_result = true;
  bool goes_on = true;
  for (size_t index = 0; index < devices.size(); ++index) {
    ShapeTuner tuner(context, arguments, devices[index]);
    const auto share = (end - Clock::now()) / static_cast<int>(devices.size() - index);
    goes_on = goes_on && unless_cancelled([&] { tuner.run_until(Clock::now() + share); });
    has_every_result = tuner.report() && has_every_result;
  }
  return cli::was_interrupted() ? cli::interrupted : has_every_result ? cli::done : cli::failed;
}

}  // namespace clpeak::tune
