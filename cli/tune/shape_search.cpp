#include "shape_search.hpp"

#include <algorithm>
#include <cmath>

#include "tasks.hpp"

namespace clpeak::tune {
namespace {

constexpr uint32_t candidates_at_a_time = 32;
// A plan that the model thinks this many times slower than its best is not worth compiling.
constexpr double hopeless = 2.5;

}  // namespace

ShapeSearch::ShapeSearch(const TunedDevice& device, ShapeJob job)
    : device_(device), job_(std::move(job)) {
  add_candidates("", ranked_);
  leader_ = ranked_.at(0).plan;
  predicted_seconds_ =
      std::ranges::min(ranked_, {}, &Candidate::predicted_seconds).predicted_seconds;
  taken_.push_back(leader_);
  add_candidates(text_of(leader_), nearby_);
  // An earlier run's plans are not tried again.
  TuningOptions plans = job_.options;
  plans.kernels = plan_kernel;
  for (const TuningEntry& entry : tuning_entries(plans, &device.profile().device)) {
    if (entry.shape && entry.tuner == tuner_name &&
        problem_of(*entry.shape, entry.precision) == job_.subject.problem) {
      std::ranges::transform(entry.trials, std::back_inserter(tried_before_), &Trial::parameters);
    }
  }
}

void ShapeSearch::add_candidates(const std::string& around, std::vector<Candidate>& to) const {
  for (const ParameterSet& set : gemm_plans(device_.profile(), job_.subject.problem.precision,
                                            job_.options, around, candidates_at_a_time)) {
    to.push_back({set.values, set.predicted_time.count()});
  }
}

const ShapeSearch::Candidate* ShapeSearch::next() const {
  const auto is_new = [this](const Candidate& one) {
    return one.predicted_seconds < hopeless * predicted_seconds_ &&
           std::ranges::count(taken_, one.plan) == 0 &&
           std::ranges::count(tried_before_, text_of(one.plan)) == 0;
  };
  const bool takes_a_neighbour = taken_.size() % 3 == 0;
  for (const auto* list :
       {takes_a_neighbour ? &nearby_ : &ranked_, takes_a_neighbour ? &ranked_ : &nearby_}) {
    if (const auto found = std::ranges::find_if(*list, is_new); found != list->end()) {
      return &*found;
    }
  }
  return nullptr;
}

// Most is to be gained far from the roofline, where the model thinks the next plan nearly as good
// as its best, and where the last tries have paid.
double ShapeSearch::promise() const {
  const Candidate* candidate = next();
  if (candidate == nullptr) {
    return 0;
  }
  const double least = device_.roofline(job_.subject.problem).value_or(Seconds()).count();
  const double room = has_a_time() ? std::max(1 - least / seconds_, 0.05) : 1;
  return room * predicted_seconds_ / candidate->predicted_seconds /
         static_cast<double>(2 + tries_since_a_gain_);
}

Values ShapeSearch::take_next() {
  ++tries_since_a_gain_;
  return taken_.emplace_back(next()->plan);
}

void ShapeSearch::note_opening(double built_in_seconds, double leader_seconds) {
  built_in_seconds_ = built_in_seconds;
  seconds_ = leader_seconds;
  trials_[leader_] = {text_of(leader_), Seconds(seconds_)};
}

// Times are scaled to the leader's first, as the machine's own speed drifts between races.
void ShapeSearch::note_race(const Values& plan, double leader_seconds, double plan_seconds) {
  const double seconds = seconds_ * plan_seconds / leader_seconds;
  trials_[plan] = {text_of(plan), Seconds(seconds)};
  if (seconds < clear_win * seconds_) {
    leader_ = plan;
    seconds_ = seconds;
    tries_since_a_gain_ = 0;
    nearby_.clear();
    add_candidates(text_of(leader_), nearby_);
  }
}

void ShapeSearch::note_failure(const Values& plan, const std::string& why) {
  trials_[plan] = {text_of(plan), {}, why};
  if (plan == leader_ && !has_a_time() && next() != nullptr) {
    leader_ = take_next();
  }
}

std::string ShapeSearch::first_failure() const {
  const auto found = trials_.find(taken_.front());
  return found != trials_.end() ? found->second.failure : "";
}

TuningEntry ShapeSearch::entry() const {
  TuningEntry made{.kernel = plan_kernel,
                   .precision = job_.subject.problem.precision,
                   .tuner = tuner_name,
                   .parameters = text_of(leader_),
                   .shape = job_.options.shape};
  for (const auto& [plan, trial] : trials_) {
    made.trials.push_back(trial);
  }
  return made;
}

}  // namespace clpeak::tune
