// What is timed: a routine, or one kernel through the call that shows it best.
#pragma once

#include <clpeak/clpeak.hpp>
#include <optional>
#include <string>

#include "protocol.hpp"

namespace clpeak::tune {

// Of a matrix, in a run that is given no size.
inline constexpr uint64_t smallest_side = 256;

struct Subject {
  std::string name;
  Problem problem;
  Recipe recipe{};  // of a kernel

  // `settings`, but with what the kernel needs of others for it to run at all.
  Settings steered(Settings settings) const;
};

struct Sizing {
  Precision precision;
  uint64_t size = 0;      // 0 for sizes that suit the device
  bool is_exact = false;  // it is n itself; otherwise the side of a large matrix
};

// Nothing if CLBlast has none in this precision. These throw a Stop for a size that cannot fit.
std::optional<Subject> routine_subject(const Profile& profile, const Routine& routine,
                                       const Sizing& sizing);
std::optional<Subject> kernel_subject(const Profile& profile, const std::string& kernel,
                                      const Sizing& sizing);
Subject shape_subject(const Profile& profile, const GemmShape& shape, Precision precision);

Job job_of(const Problem& problem);
// Nothing if the profile lacks a rate.
std::optional<Seconds> least_time(const Profile& profile, const Problem& problem);
// As arithmetic for level 3, and otherwise as bandwidth.
std::pair<double, Unit> rate_of(const Problem& problem, double seconds);

}  // namespace clpeak::tune
