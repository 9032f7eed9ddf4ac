// What is known so far of one shape's plans, and which to try next.
#pragma once

#include <map>
#include <optional>

#include "shape_job.hpp"

namespace clpeak::tune {

// A plan takes the lead with less than this share of the leader's time.
inline constexpr double clear_win = 0.98;

class ShapeSearch {
 public:
  ShapeSearch(const TunedDevice& device, ShapeJob job);

  const ShapeJob& job() const { return job_; }
  // The best plan so far; at first the one now in use.
  const Values& leader() const { return leader_; }
  bool has_a_time() const { return seconds_ > 0; }
  double seconds() const { return seconds_; }
  double built_in_seconds() const { return built_in_seconds_; }
  size_t trial_count() const { return trials_.size(); }
  size_t taken_count() const { return taken_.size(); }
  bool has_tried(const Values& plan) const { return trials_.contains(plan); }
  std::string first_failure() const;

  // The share of its time that the next plan may save. It is 0 if none is left.
  double promise() const;
  // Moves on, so that the next call gives another.
  Values take_next();

  void note_opening(double built_in_seconds, double leader_seconds);
  void note_race(const Values& plan, double leader_seconds, double plan_seconds);
  void note_failure(const Values& plan, const std::string& why);

  // For the database. It needs a time.
  TuningEntry entry() const;

 private:
  struct Candidate {
    Values plan;
    double predicted_seconds;
  };

  void add_candidates(const std::string& around, std::vector<Candidate>& to) const;
  const Candidate* next() const;

  const TunedDevice& device_;
  ShapeJob job_;
  // The model's ranking takes turns with the leader's neighbours.
  std::vector<Candidate> ranked_;
  std::vector<Candidate> nearby_;
  std::map<Values, Trial> trials_;
  std::vector<Values> taken_;
  std::vector<std::string> tried_before_;
  Values leader_;
  double predicted_seconds_ = 0;  // the least of any plan
  double seconds_ = 0;
  double built_in_seconds_ = 0;
  size_t tries_since_a_gain_ = 0;
};

}  // namespace clpeak::tune
