// The plan, and the sets, for one shape: from the nearest entry of the database, or from the model.
#pragma once

#include "tuning/gemm/adviser.hpp"
#include "tuning/look_up.hpp"

namespace clpeak::tuning {

class ShapeLookUp {
 public:
  // Throws a CallError unless the device's limits are known, and it
  // has the precision.
  ShapeLookUp(const Entries& entries, const clpeak_profile& profile, const Precision& precision,
              Usage usage);

  const GemmAdviser& adviser() const { return adviser_; }

  // For a column-major shape. Throws a CallError if the device can run no plan.
  Plan plan(const gemm::Shape& shape, Bans bans) const;
  // Why it cannot serve, for a plan from elsewhere.
  std::optional<std::string> why_refused(const Plan& plan, const gemm::Shape& shape,
                                         Bans bans) const;

  // For a program that calls CLBlast itself. `general` is the look-up's answer for all shapes,
  // which stands for any kernel but GEMM's three.
  Answer answer(Answer general, const gemm::Shape& shape) const;

 private:
  // A stored choice, and the shape that it was timed on.
  struct Precedent {
    gemm::Shape shape;
    Plan plan;
    bool chose_the_route;  // otherwise it only beat other sets of its kernel
  };
  struct Choice {
    Plan plan;
    clpeak_origin origin;
  };

  void add_precedents(const Entry& entry);
  template <class Suits, class Rival>
  std::optional<Plan> nearest(const gemm::Shape& shape, const Suits& suits,
                              const Rival& rival) const;
  std::optional<Choice> set_on(Route route, const gemm::Shape& shape) const;
  std::optional<Plan> stored_plan(const gemm::Shape& shape, Bans bans) const;
  Choice without_a_split(const gemm::Shape& shape) const;

  Usage usage_;
  GemmAdviser adviser_;
  std::vector<Precedent> precedents_;  // the newest last
  std::vector<Parameters> failed_;     // sets, on this device
};

// How unlike two shapes are, in doublings.
double distance_between(const gemm::Shape& one, const gemm::Shape& other);

}  // namespace clpeak::tuning
