// The search for one kernel's parameters.
#pragma once

#include <functional>
#include <set>

#include "crew.hpp"
#include "findings.hpp"
#include "subject.hpp"

namespace clpeak::tune {

struct SearchPlan {
  const cli::Session& session;
  const Workbench& workbench;
  Crew& crew;
  size_t children;
  Subject subject;
  Settings settings;                   // of all kernels, as they are in use
  std::set<std::string> tried_before;  // in earlier runs
  Moment end;                          // no round starts that would pass it
  std::function<void(const Findings&)> on_round;
};

// Both fill in `findings` as they go, so that it holds what there is when they throw Halted.
// `findings.built_in` must be set.
void search_parameters(const SearchPlan& plan, Findings& findings);

// GemmRoutine's threshold is read off the two kinds of GEMM, timed at a ladder of sizes.
void search_threshold(const SearchPlan& plan, Findings& findings);

}  // namespace clpeak::tune
